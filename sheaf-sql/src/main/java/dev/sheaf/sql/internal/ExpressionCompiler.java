package dev.sheaf.sql.internal;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.sql.ExpressionException;
import dev.sheaf.sql.internal.compile.Emitter;
import dev.sheaf.sql.internal.function.Failures;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.type.SqlType;
import java.lang.invoke.MethodType;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Generates the subclass of {@link ObjectExpression} that is one compiled expression. */
public final class ExpressionCompiler {
  private static final int ROW = 1;
  private static final MethodType EVALUATE = MethodType.genericMethodType(1);
  private static final MethodType TEST = MethodType.methodType(boolean.class, Object.class);

  private ExpressionCompiler() {}

  /** Generates the class for a tree that {@code Trees.expandColumns} made for a non-null row. */
  public static GeneratedClass generate(Node tree) {
    GeneratedClass out =
        Emitter.newClass(ObjectExpression.class, ObjectExpression.Source.class, Node.class);
    addEvaluate(out, tree);
    if (tree.type() == SqlType.Scalar.BOOLEAN) {
      addTest(out, tree);
    }
    return out;
  }

  private static void addEvaluate(GeneratedClass out, Node tree) {
    Label handler = new Label();
    MethodVisitor code = override(out, "evaluate", EVALUATE, handler);
    emitter(out, code).boxed(tree);
    SqlType type = tree.type();
    if (type == SqlType.Scalar.DATE
        || type == SqlType.Scalar.TIMESTAMP
        || type instanceof SqlType.Decimal) {
      out.pushConstant(code, type, SqlType.class);
      code.visitInsn(SWAP);
      code.visitMethodInsn(
          INVOKEINTERFACE,
          Type.getInternalName(SqlType.class),
          "toResult",
          EVALUATE.toMethodDescriptorString(),
          true);
    }
    code.visitInsn(ARETURN);
    end(code, handler);
  }

  private static void addTest(GeneratedClass out, Node tree) {
    Label handler = new Label();
    MethodVisitor code = override(out, "test", TEST, handler);
    Label otherwise = new Label();
    emitter(out, code).filter(tree, otherwise);
    code.visitInsn(ICONST_1);
    code.visitInsn(IRETURN);
    code.visitLabel(otherwise);
    code.visitInsn(ICONST_0);
    code.visitInsn(IRETURN);
    end(code, handler);
  }

  private static void end(MethodVisitor code, Label outOfMemory) {
    code.visitLabel(outOfMemory);
    code.visitMethodInsn(
        INVOKESTATIC,
        Type.getInternalName(Failures.class),
        "outOfMemory",
        MethodType.methodType(ExpressionException.class, OutOfMemoryError.class)
            .toMethodDescriptorString(),
        false);
    code.visitInsn(ATHROW);
    GeneratedClass.end(code);
  }

  /** Starts a method that leaves a null row to the interpreter. */
  private static MethodVisitor override(
      GeneratedClass out, String name, MethodType type, Label outOfMemory) {
    MethodVisitor code = out.method(name, type);
    Label present = new Label();
    code.visitTryCatchBlock(
        present, outOfMemory, outOfMemory, Type.getInternalName(OutOfMemoryError.class));
    code.visitVarInsn(ALOAD, ROW);
    code.visitJumpInsn(IFNONNULL, present);
    code.visitVarInsn(ALOAD, 0);
    code.visitInsn(ACONST_NULL);
    code.visitMethodInsn(
        INVOKESPECIAL,
        Type.getInternalName(ObjectExpression.class),
        name,
        type.toMethodDescriptorString(),
        false);
    code.visitInsn(Type.getType(type.returnType()).getOpcode(IRETURN));
    code.visitLabel(present);
    return code;
  }

  private static Emitter emitter(GeneratedClass out, MethodVisitor code) {
    return new Emitter(out, code, List.of(Object.class, Object.class), Emitter.Leaves.rowIn(ROW));
  }
}
