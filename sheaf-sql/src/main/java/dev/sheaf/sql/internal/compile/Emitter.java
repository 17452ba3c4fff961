package dev.sheaf.sql.internal.compile;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Column;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Emits typed trees into a method of the caller's. The operand stack must be empty at each call,
 * and it is empty at each label that the code jumps to. Parts of a large tree become methods of
 * their own, as the JIT does not compile a long one.
 */
public final class Emitter {
  /** Says how columns are loaded. */
  @FunctionalInterface
  public interface Leaves {
    /**
     * Pushes the column's value as its type's representation. For NULL, which only a nullable
     * column may be, it jumps with nothing pushed. It may read only the locals declared to the
     * emitter.
     */
    void load(Column column, MethodVisitor code, Label ifNull);

    /** For a tree after {@code Trees.expandColumns}, whose row is an object in a local. */
    static Leaves rowIn(int local) {
      return (column, code, ifNull) -> {
        if (column.nullable()) {
          code.visitVarInsn(ALOAD, local);
          code.visitJumpInsn(IFNULL, ifNull);
        }
        code.visitVarInsn(ALOAD, local);
        Instructions.convert(code, Object.class, column.type().representation());
      };
    }
  }

  final GeneratedClass owner;
  final Leaves leaves;
  final List<Class<?>> locals;
  private final MethodVisitor code;
  private final MethodSplitter parts = new MethodSplitter();
  private final IdentityHashMap<Node, String> partNames = new IdentityHashMap<>();
  private final Deque<Node> unwritten = new ArrayDeque<>();

  /**
   * Takes the method to emit into.
   *
   * @param locals the classes of the method's variables from the first on, with {@code this} as its
   *     parent class. All must be set wherever a tree is emitted. Those after them are overwritten.
   */
  public Emitter(GeneratedClass owner, MethodVisitor code, List<Class<?>> locals, Leaves leaves) {
    this.owner = owner;
    this.code = code;
    this.locals = locals;
    this.leaves = leaves;
  }

  /** Pushes the boxed representation, or null. */
  public void boxed(Node node) {
    Node split = parts.split(node);
    new ValueEmitter(this, code, split).pushBoxed(split);
    writeParts();
  }

  /** Emits a condition that falls through if TRUE, and otherwise jumps. */
  public void filter(Node condition, Label otherwise) {
    Label pass = new Label();
    branch(condition, pass, otherwise, otherwise, pass);
    code.visitLabel(pass);
  }

  /**
   * Emits a condition that jumps to one of three labels, which need not differ.
   *
   * @param next the label that the caller places right after this code, which needs no jump
   */
  public void branch(Node condition, Label ifTrue, Label ifFalse, Label ifNull, Label next) {
    Node split = parts.split(condition);
    new ValueEmitter(this, code, split).branches.jump(split, ifTrue, ifFalse, ifNull, next);
    writeParts();
  }

  boolean isPart(Node node) {
    return parts.contains(node);
  }

  /** Calls the method that was split off for a subtree. It returns the boxed value or null. */
  void callPart(MethodVisitor caller, Node part) {
    int local = 0;
    for (Class<?> type : locals) {
      Instructions.load(caller, type, local);
      local += Instructions.size(type);
    }
    if (!partNames.containsKey(part)) {
      partNames.put(part, owner.nextMethodName());
      unwritten.add(part);
    }
    caller.visitMethodInsn(
        INVOKESTATIC,
        owner.name(),
        partNames.get(part),
        partType().toMethodDescriptorString(),
        false);
  }

  private MethodType partType() {
    return MethodType.methodType(Object.class, locals);
  }

  private void writeParts() {
    for (Node part = unwritten.poll(); part != null; part = unwritten.poll()) {
      MethodVisitor method =
          owner.staticMethod(Objects.requireNonNull(partNames.get(part)), partType());
      new ValueEmitter(this, method, part).pushBoxed(part);
      method.visitInsn(ARETURN);
      GeneratedClass.end(method);
    }
  }

  /** Starts a subclass of a public class, whose constructor takes the given parameters. */
  public static GeneratedClass newClass(Class<?> parent, Class<?>... parameters) {
    return new GeneratedClass(MethodHandles.lookup(), "Generated", parent).constructor(parameters);
  }
}
