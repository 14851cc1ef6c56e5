import { execFileSync, execSync } from "node:child_process";

export function say(options, word) {
  return execSync("echo " + word); // command-injection, fix: execSync("echo " + word) => execFileSync("echo", [word])
}

export function calculate(expression) {
  return new Function("return " + expression)(); // code-injection, fix: new Function("return " + expression)() => Number(expression)
}
