// Prints the calls that the TypeScript compiler resolves, as JSON.
// Arguments: the compiler's folder, a checkout, a tsconfig, and the source folder to report on.
const path = require("node:path");
const [compiler, root, config, folder] = process.argv.slice(2);
const ts = require(compiler);

const host = { ...ts.sys, onUnRecoverableConfigFileDiagnostic: () => process.exit(1) };
const { options } = ts.getParsedCommandLineOfConfigFile(path.join(root, config), {}, host);
const files = ts.sys.readDirectory(path.join(root, folder), [".ts", ".tsx"]);
const program = ts.createProgram(files, options);
const checker = program.getTypeChecker();

const relative = (node) => path.relative(root, node.getSourceFile().fileName).replaceAll("\\", "/");
const line = (node) => node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1;

// A signature is declared by a function's own code, or by the type of a value that holds one.
function targetOf(call) {
  const callee = call.expression ?? call.tag ?? call.tagName;
  let symbol = checker.getSymbolAtLocation(callee);
  if (symbol && symbol.flags & ts.SymbolFlags.Alias) symbol = checker.getAliasedSymbol(symbol);
  const named = symbol?.valueDeclaration;
  if (named?.initializer && ts.isFunctionLike(named.initializer)) return named.initializer;
  const declared = checker.getResolvedSignature(call)?.declaration;
  if (!declared) return named && ts.isClassLike(named) ? named : undefined;
  const isCode = declared.body || ts.isFunctionDeclaration(declared);
  const isMember = ts.isMethodDeclaration(declared) || ts.isConstructorDeclaration(declared);
  const isPromised = ts.isMethodSignature(declared) && ts.isInterfaceDeclaration(declared.parent);
  if (!isCode && !isMember && !isPromised) return undefined;
  const overloads = declared.symbol?.declarations?.filter((each) => each.kind === declared.kind);
  return overloads?.find((each) => each.body) ?? overloads?.[0] ?? declared;
}

function nameOf(node) {
  if (ts.isConstructorDeclaration(node)) return "constructor";
  const name = ts.isExpression(node) ? (node.parent.name ?? node.name) : node.name;
  return name?.getText() ?? (ts.isExpression(node) ? "" : "default");
}

const calls = [];
function visit(node) {
  const target = ts.isCallLikeExpression(node) && !ts.isBinaryExpression(node) && targetOf(node);
  if (target && relative(target).startsWith(folder) && nameOf(target)) {
    const at = node.expression?.name ?? node;
    calls.push([relative(node), line(at), relative(target), line(target), nameOf(target)]);
  }
  ts.forEachChild(node, visit);
}
for (const file of files) visit(program.getSourceFile(file));
console.log(JSON.stringify(calls));
