import * as vscode from "vscode";
import { DidChangeConfigurationNotification, ExecuteCommandRequest } from "vscode-languageclient/node";
import { Problem, report } from "../ui/messages";
import { Client } from "./client";
import { findProgram } from "./program";
import type { Commands, Status } from "./protocol";
import { PROGRAM_SETTING, serverSettings } from "./settings";

// A server that exits sooner than this would probably do so again.
const STEADY_MILLISECONDS = 60_000;

export type ServerState = Status | { state: "starting" } | { state: "stopped"; problem: Problem };

/** The server over all its restarts. */
export class Server {
  readonly log = vscode.window.createOutputChannel("Sapflow", { log: true });
  current: ServerState = { state: "starting" };
  private readonly changed = new vscode.EventEmitter<ServerState>();
  readonly onDidChange = this.changed.event;
  private client: Client | undefined;

  constructor(private readonly context: vscode.ExtensionContext) {
    const settingsWatch = vscode.workspace.onDidChangeConfiguration(async (event) => {
      if (event.affectsConfiguration(`sapflow.${PROGRAM_SETTING}`)) await this.restart();
      else if (event.affectsConfiguration("sapflow")) await this.sendSettings();
    });
    context.subscriptions.push(this.log, this.changed, settingsWatch);
  }

  async run<Name extends keyof Commands>(
    name: Name,
    argument: Commands[Name]["argument"],
    token?: vscode.CancellationToken,
  ): Promise<Commands[Name]["result"]> {
    if (this.current.state === "stopped") throw this.current.problem;
    // A code action asks the server to show the result, which is this extension's job.
    const params = { command: `sapflow.${name}`, arguments: [{ ...argument, show: false }] };
    return (await this.client?.sendRequest(ExecuteCommandRequest.type, params, token)) as Commands[Name]["result"];
  }

  /** Does not wait for the last run, which may be a program that never answers. */
  readonly restart = async (): Promise<void> => {
    void this.stop();
    this.become({ state: "starting" });
    try {
      await this.start(findProgram(this.context.workspaceState, this.restart));
    } catch (error) {
      this.fail(error);
    }
  };

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    // The library kills a server that does not stop in time, and then rejects.
    await client?.dispose().catch(() => undefined);
  }

  private async start(program: string): Promise<void> {
    this.log.info(`Starting ${program}`);
    const startTime = Date.now();
    const onExit = () => {
      if (this.client !== client) return;
      if (this.current.state !== "starting" && Date.now() - startTime > STEADY_MILLISECONDS) void this.restart();
      else this.fail();
    };
    const client = (this.client = new Client(program, this.log, onExit));
    client.onNotification("sapflow/status", (status: Status) => {
      if (this.client === client) this.become(status);
    });
    await client.start().catch(onExit);
  }

  private async sendSettings(): Promise<void> {
    await this.client?.sendNotification(DidChangeConfigurationNotification.type, { settings: serverSettings() });
  }

  private fail(cause?: unknown): void {
    void this.stop();
    const remedies = { "Show Log": () => this.log.show(), Restart: this.restart };
    const problem = cause instanceof Problem ? cause : new Problem("The server stopped unexpectedly.", remedies);
    this.log.error(problem.message);
    this.become({ state: "stopped", problem });
    report(problem);
  }

  private become(state: ServerState): void {
    this.current = state;
    this.changed.fire(state);
  }
}
