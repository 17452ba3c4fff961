package dev.sheaf.cli.files;

import dev.sheaf.cli.input.InputException;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.resolve.Resolver;
import dev.sheaf.sql.internal.scan.ColumnFilter;
import dev.sheaf.sql.internal.stored.StoredExpression;
import dev.sheaf.sql.internal.syntax.Syntax;
import dev.sheaf.sql.internal.syntax.SyntaxParser;
import dev.sheaf.sql.internal.tree.TreePrinter;
import dev.sheaf.sql.internal.type.SqlType;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.util.TraceClassVisitor;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sheaf explain}. */
@Command(
    name = "explain",
    description = "Print an SQL expression's parsed tree, typed tree and bytecode.",
    footerHeading = "%nExample:%n",
    footer = "  sheaf explain orders/ \"price * quantity > 100 AND status = 'OPEN'\"")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class ExplainCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "FILE|DIR",
      description = "An object file, or a folder of them, whose fields the expression names.")
  Path path;

  @Parameters(index = "1", paramLabel = "EXPRESSION", description = "An expression of Spark SQL.")
  String text;

  @Override
  public Integer call() throws InputException, IOException {
    Syntax syntax;
    StoredExpression expression;
    try {
      syntax = SyntaxParser.parse(text);
      expression =
          new StoredExpression(
              Resolver.resolve(syntax, FileArguments.schemaOf(FileArguments.files(List.of(path)))));
    } catch (ExpressionException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage());
    }
    PrintWriter out = spec.commandLine().getOut();
    out.print("== Parsed tree ==\n" + syntax.print());
    out.print("\n== Optimised typed tree ==\n" + TreePrinter.print(expression.tree()));
    out.print("\n== Bytecode for one record ==\n");
    disassemble(expression.classFile(), out);
    if (expression.tree().type() == SqlType.Scalar.BOOLEAN) {
      for (ColumnFilter.Loop loop : new ColumnFilter(expression.tree()).loops()) {
        out.print("\n== Bytecode for columns ==\n" + TreePrinter.print(loop.condition()) + "\n");
        disassemble(loop.classFile(), out);
      }
    }
    return 0;
  }

  /** Leaves out the initialisers, which only fetch constants. */
  private static void disassemble(byte[] classFile, PrintWriter out) {
    ClassVisitor methods =
        new ClassVisitor(Opcodes.ASM9, new TraceClassVisitor(out)) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return name.startsWith("<")
                ? null
                : super.visitMethod(access, name, descriptor, signature, exceptions);
          }
        };
    new ClassReader(classFile).accept(methods, ClassReader.SKIP_FRAMES);
  }
}
