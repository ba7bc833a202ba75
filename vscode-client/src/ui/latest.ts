import * as vscode from "vscode";

/** Runs a job after a pause. A newer job cancels it, whether it has begun or not. */
export class Latest implements vscode.Disposable {
  private timer: NodeJS.Timeout | undefined;
  private cancellation: vscode.CancellationTokenSource | undefined;

  run(pauseMilliseconds: number, job: (token: vscode.CancellationToken) => Promise<void>): void {
    this.dispose();
    const { token } = (this.cancellation = new vscode.CancellationTokenSource());
    this.timer = setTimeout(() => void job(token), pauseMilliseconds);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.cancellation?.cancel();
  }
}
