import "./ui/theme.css";
import "./ui/controls.css";
import "./ui/marks.css";
import "./shell/shell.css";
import { render } from "preact";
import { followSession, isShutOut, loadAccount } from "./account/session";
import { seatPlayerWhenPaired } from "./game/seating";
import { connect } from "./net/socket";
import { App } from "./shell/App";
import { ignoreStrayPresses } from "./ui/presses";

seatPlayerWhenPaired();
loadAccount();
followSession();
ignoreStrayPresses();
if (!isShutOut.value) connect();
render(<App />, document.getElementById("app") as HTMLElement);
