import { homedir } from "node:os";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import type * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { LANGUAGES } from "../manifest";
import { tell } from "../ui/messages";
import { serverSettings } from "./settings";

// Other schemes, such as a diff's `git:`, hold old versions of real files, which would all be copies.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

/** One run of the server. It leaves failures and commands to its owner. */
export class Client extends lsp.LanguageClient {
  constructor(program: string, log: vscode.LogOutputChannel, onExit: () => void) {
    super(
      "sapflow",
      "Sapflow",
      // By default it would start in the workspace, where any relative path leads to the repository's files.
      { command: program, args: ["serve"], options: { cwd: homedir() } },
      {
        documentSelector: SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language }))),
        initializationOptions: serverSettings,
        markdown: { isTrusted: false, supportHtml: false },
        outputChannel: log,
        stdioOptions: { stdout: copyToLog, stderr: copyToLog },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
          closed: () => {
            onExit();
            return { action: lsp.CloseAction.DoNotRestart, message: "The server exited.", handled: true };
          },
        },
      },
    );
    this.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      tell(type === lsp.MessageType.Error ? "error" : type === lsp.MessageType.Warning ? "warning" : "info", message);
    });
  }

  /** The extension registers the server's commands itself, so that code actions open its views. */
  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!("registrationType" in feature) || feature.registrationType.method !== lsp.ExecuteCommandRequest.method) {
      super.registerFeature(feature);
    }
  }

  /** Only logs. The library would show several notifications for one failed start. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    params.capabilities.experimental = { sapflowStatus: true };
  }
}

/** The library would log every line as an error. */
function copyToLog(input: Readable, log: vscode.LogOutputChannel): void {
  createInterface({ input }).on("line", (line) => {
    const [prefix = "", level] = /^(INFO|WARNING|ERROR) /.exec(line) ?? [];
    log[level === "INFO" ? "info" : level === "WARNING" ? "warn" : "error"](line.slice(prefix.length));
  });
}
