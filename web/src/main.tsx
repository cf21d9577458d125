import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/marks.css";
import "./shell/shell.css";
import { render } from "preact";
import { loadAccount } from "./account/session";
import { seatPlayerWhenPaired } from "./game/seating";
import { connect } from "./net/socket";
import { App } from "./shell/App";

seatPlayerWhenPaired();
loadAccount();
connect();
render(<App />, document.getElementById("app") as HTMLElement);
