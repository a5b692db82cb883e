import { Download, FolderOpen, Keyboard, LayoutGrid, Redo2, Undo2 } from "lucide-preact";
import { dialog, download, drawing, scene, send, stage, upload } from "../store";
import { Button } from "./parts";

export function pickFiles() {
  document.querySelector<HTMLInputElement>("input[type=file]")?.click();
}

export function Header() {
  const world = scene.value?.world;
  const { undo, redo } = drawing.value;
  const [title, description] =
    stage.value === "pond"
      ? ["Ripple pond", "A surface alone, with no world behind it."]
      : [world?.title, world?.description];
  return (
    <header>
      <div class="brand">
        <img src="icon.svg" alt="" width={20} height={20} />
        Plenum
      </div>
      <Button icon={LayoutGrid} label="Examples" tip="E" kind="raised" onClick={() => (dialog.value = "gallery")} />
      <div class="title" title={description}>
        <h1>{title}</h1>
        <p>{description}</p>
      </div>
      <Button
        icon={Undo2}
        label={`Undo ${undo ?? ""}`}
        tip="Ctrl+Z"
        bare
        disabled={!undo}
        onClick={() => send("undo")}
      />
      <Button
        icon={Redo2}
        label={`Redo ${redo ?? ""}`}
        tip="Ctrl+Y"
        bare
        disabled={!redo}
        onClick={() => send("redo")}
      />
      <Button icon={Keyboard} label="Shortcuts" tip="?" bare kind="wide-only" onClick={() => (dialog.value = "keys")} />
      <Button icon={FolderOpen} label="Open" tip="a scenario or a map" kind="raised shrinks" onClick={pickFiles} />
      <Button icon={Download} label="Download" tip="as a scenario" kind="primary shrinks" onClick={download} />
      <input
        type="file"
        multiple
        hidden
        onChange={({ currentTarget: input }) => {
          upload(input.files);
          input.value = "";
        }}
      />
    </header>
  );
}
