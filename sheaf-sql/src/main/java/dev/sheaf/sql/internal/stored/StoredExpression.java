package dev.sheaf.sql.internal.stored;

import static org.objectweb.asm.Opcodes.ARETURN;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.sql.internal.compile.Emitter;
import dev.sheaf.sql.internal.function.Failures;
import dev.sheaf.sql.internal.optimise.Optimiser;
import dev.sheaf.sql.internal.scan.ColumnFilter;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Trees;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/** An expression over a {@link StoredSchema}, compiled for what a class-free reader returns. */
public final class StoredExpression {
  private final Node tree;
  private final byte[] classFile;
  private final Code code;
  private @Nullable ColumnFilter filter;

  /** What the generated class extends. */
  public abstract static class Code {
    protected Code() {}

    /** Returns the box of the type's representation, or null. */
    public abstract @Nullable Object evaluate(@Nullable Object record);
  }

  /** Takes a tree as the resolver gives it. */
  public StoredExpression(Node resolved) {
    tree = Optimiser.optimise(resolved);
    GeneratedClass out = Emitter.newClass(Code.class);
    MethodVisitor method = out.method("evaluate", MethodType.genericMethodType(1));
    new Emitter(out, method, List.of(Object.class, Object.class), Emitter.Leaves.rowIn(1))
        .boxed(Trees.expandColumns(tree, true));
    method.visitInsn(ARETURN);
    GeneratedClass.end(method);
    classFile = out.bytes();
    code = (Code) out.instantiate();
  }

  public Node tree() {
    return tree;
  }

  public byte[] classFile() {
    return classFile.clone();
  }

  public @Nullable Object evaluate(@Nullable Object record) {
    try {
      return code.evaluate(record);
    } catch (OutOfMemoryError e) {
      throw Failures.outOfMemory(e);
    }
  }

  /** A BOOLEAN expression as a filter, for one stream at a time. */
  public synchronized ScanFilter newScanFilter() {
    if (filter == null) {
      filter = new ColumnFilter(tree);
    }
    return filter.newScanFilter(record -> evaluate(record) instanceof Boolean b && b);
  }
}
