import "./site.css";
import { useTitle } from "../shell/navigation";
import { Linked } from "../ui/Linked";
import { site } from "./site";
import { t } from "./text";

export default function HouseRulesPage() {
  useTitle(t.rules);
  return (
    <div class="stack narrow">
      <h1>{t.rules}</h1>
      <p class="card house-text">
        <Linked text={site.value.rules ?? ""} />
      </p>
    </div>
  );
}
