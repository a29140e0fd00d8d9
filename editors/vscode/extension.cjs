// Starts the language server, which is the npm package's command, on the editor's own Node.js.

const { LanguageClient } = require('vscode-languageclient/node');

/** @type {LanguageClient | undefined} */
let client;

/** @param {import('vscode').ExtensionContext} context */
exports.activate = (context) => {
  const server = {
    command: process.execPath,
    args: [context.asAbsolutePath('server/command.cjs'), 'lsp'],
    options: { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } },
  };
  // Many template languages are plain text to the editor, so the server says which files are AMP.
  const documentSelector = [{ scheme: 'file' }, { scheme: 'untitled', language: 'html' }];
  client = new LanguageClient('ampgen', 'ampgen', server, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
