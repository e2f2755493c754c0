// Starts `tabletop lsp` for .rules files. Highlighting works without it.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** @param {vscode.FileSystemWatcher} fileEvents */
async function start(fileEvents) {
  const command = vscode.workspace.getConfiguration("tabletop").get("command", "tabletop");
  const documentSelector = [
    { language: "tabletop" },
    { scheme: "file", pattern: "**/decks/*.{yaml,csv}" },
  ];
  client = new LanguageClient(
    "tabletop",
    "Tabletop",
    { command, args: ["lsp"] },
    { documentSelector, synchronize: { fileEvents } },
  );
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      `\`${command} lsp\` did not start. Install Tabletop with the extra \`editor\`,` +
        " and give the path of its command in the setting `tabletop.command`.",
    );
  }
}

/** @param {vscode.ExtensionContext} context */
async function activate(context) {
  const watcher = vscode.workspace.createFileSystemWatcher("**/*.{rules,yaml,csv,xlsx}");
  const restarter = vscode.workspace.onDidChangeConfiguration(async (change) => {
    if (change.affectsConfiguration("tabletop.command")) {
      await deactivate();
      await start(watcher);
    }
  });
  context.subscriptions.push(watcher, restarter);
  await start(watcher);
}

async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

module.exports = { activate, deactivate };
