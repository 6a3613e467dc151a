// Put the server's wheel and the licence where `vsce package` picks them up.
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import process from "node:process";

const pythons = ["../.venv/bin/python", "../.venv/Scripts/python.exe"];
const fallback = process.platform === "win32" ? "python" : "python3";
const python = process.env.PYTHON ?? pythons.find(existsSync) ?? fallback;

for (const name of readdirSync("dist").filter((name) => name.endsWith(".whl"))) {
  rmSync(`dist/${name}`);
}
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir=dist", ".."], {
  stdio: "inherit",
});
copyFileSync("../LICENSE", "LICENSE");
