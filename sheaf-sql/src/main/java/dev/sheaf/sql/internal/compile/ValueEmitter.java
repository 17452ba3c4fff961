package dev.sheaf.sql.internal.compile;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;

import dev.sheaf.sql.internal.function.SqlFunction;
import dev.sheaf.sql.internal.function.Trait;
import dev.sheaf.sql.internal.optimise.CommonSubexpressions;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.Call;
import dev.sheaf.sql.internal.tree.Node.Case;
import dev.sheaf.sql.internal.tree.Node.Coalesce;
import dev.sheaf.sql.internal.tree.Node.Column;
import dev.sheaf.sql.internal.tree.Node.Literal;
import java.lang.invoke.MethodHandle;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Emits one tree's values into one method. NULL is a jump and never a value, so primitives stay
 * unboxed. A jump needs an empty stack, so operands wait in locals for any that may jump.
 */
final class ValueEmitter {
  /** The states of a common subexpression's cached value. */
  private static final int UNSET = 0;

  private static final int NULL = -1;
  private static final int PRESENT = 1;

  final BranchEmitter branches;
  private final Emitter emitter;
  private final MethodVisitor code;
  private final Node root;

  /** The local that holds each shared subtree's state. Its value is in the next. */
  private final Map<Node, Integer> shared = new HashMap<>();

  private int nextLocal;

  ValueEmitter(Emitter emitter, MethodVisitor code, Node root) {
    this.emitter = emitter;
    this.code = code;
    this.root = root;
    this.branches = new BranchEmitter(this, emitter.owner, code);
    emitter.locals.forEach(this::reserve);
    for (Node node : CommonSubexpressions.in(root, emitter::isPart)) {
      shared.put(node, newFlag());
      Instructions.pushZero(code, classOf(node));
      save(classOf(node));
    }
  }

  static Class<?> classOf(Node node) {
    return node.type().representation();
  }

  private int reserve(Class<?> type) {
    int local = nextLocal;
    nextLocal += Instructions.size(type);
    return local;
  }

  /** Moves the top of the stack to a new local. */
  int save(Class<?> type) {
    int local = reserve(type);
    Instructions.store(code, type, local);
    return local;
  }

  /** A new int local that holds zero. */
  int newFlag() {
    Instructions.pushInt(code, UNSET);
    return save(int.class);
  }

  /** Frees this local and all later ones. */
  void release(int local) {
    nextLocal = local;
  }

  boolean isElsewhere(Node node) {
    return node != root && emitter.isPart(node);
  }

  void push(Node node, Label ifNull) {
    Integer state = shared.isEmpty() || isElsewhere(node) ? null : shared.get(node);
    if (state == null) {
      compute(node, ifNull);
      return;
    }
    Label known = new Label();
    Instructions.load(code, int.class, state);
    code.visitJumpInsn(IFNE, known);
    code.visitIincInsn(state, NULL);
    compute(node, ifNull);
    Instructions.store(code, classOf(node), state + 1);
    code.visitIincInsn(state, PRESENT - NULL);
    code.visitLabel(known);
    if (node.nullable()) {
      Instructions.load(code, int.class, state);
      code.visitJumpInsn(IFLT, ifNull);
    }
    Instructions.load(code, classOf(node), state + 1);
  }

  void pushBoxed(Node node) {
    Label ifNull = new Label();
    push(node, ifNull);
    Instructions.convert(code, classOf(node), Object.class);
    if (node.nullable()) {
      Label end = new Label();
      code.visitJumpInsn(GOTO, end);
      code.visitLabel(ifNull);
      code.visitInsn(ACONST_NULL);
      code.visitLabel(end);
    }
  }

  /** Pushes two values, evaluating the second only if the first is not NULL. */
  void pushBoth(Node left, Node right, Label ifNull) {
    push(left, ifNull);
    if (isPlain(right)) {
      push(right, ifNull);
      return;
    }
    int first = save(classOf(left));
    push(right, ifNull);
    int second = save(classOf(right));
    Instructions.load(code, classOf(left), first);
    Instructions.load(code, classOf(right), second);
    release(first);
  }

  /**
   * Whether a node can neither be NULL nor fail, so it can be pushed at any time, onto any stack.
   */
  private static boolean isPlain(Node node) {
    return (node instanceof Literal || node instanceof Column)
        && !node.nullable()
        && !node.mayFail();
  }

  private void compute(Node node, Label ifNull) {
    if (isElsewhere(node)) {
      emitter.callPart(code, node);
      receive(Object.class, node.nullable(), node, ifNull);
    } else if (node instanceof Literal literal) {
      literal(literal, ifNull);
    } else if (node instanceof Column column) {
      emitter.leaves.load(column, code, ifNull);
    } else if (node instanceof Call call) {
      call(call, ifNull);
    } else if (node instanceof Case choice) {
      choose(choice, ifNull);
    } else if (node instanceof Coalesce) {
      coalesce(node.children(), ifNull);
    } else {
      Label ifTrue = new Label();
      Label ifFalse = new Label();
      Label end = new Label();
      branches.jump(node, ifTrue, ifFalse, ifNull, ifTrue);
      code.visitLabel(ifTrue);
      code.visitInsn(ICONST_1);
      code.visitJumpInsn(GOTO, end);
      code.visitLabel(ifFalse);
      code.visitInsn(ICONST_0);
      code.visitLabel(end);
    }
  }

  private void literal(Literal literal, Label ifNull) {
    Object value = literal.value();
    if (value == null) {
      code.visitJumpInsn(GOTO, ifNull);
    } else if (value instanceof String text) {
      // Interned, so that equals() against the program's own literals succeeds by identity.
      emitter.owner.pushConstant(code, text.intern(), classOf(literal));
    } else if (!classOf(literal).isPrimitive()) {
      emitter.owner.pushConstant(code, value, classOf(literal));
    } else if (value instanceof Boolean truth) {
      Instructions.pushInt(code, truth ? 1 : 0);
    } else if (value instanceof Long || value instanceof Double || value instanceof Float) {
      code.visitLdcInsn(value);
    } else {
      Instructions.pushInt(code, ((Number) value).intValue());
    }
  }

  private void call(Call call, Label ifNull) {
    SqlFunction function = call.function();
    List<Node> arguments = call.children();
    Class<?> owner = function.owner();
    // For a static method, the first argument can stay on the stack if no later one jumps.
    boolean direct = owner != null && !function.is(Trait.TAKES_NULLS);
    for (int i = 1; i < arguments.size(); i++) {
      direct &= isPlain(arguments.get(i));
    }
    int firstLocal = nextLocal;
    int[] waiting = new int[arguments.size()];
    for (int turn = 0; turn < waiting.length; turn++) {
      int at = function.argumentAt(turn);
      waiting[at] = -1;
      if (!direct && !isPlain(arguments.get(at))) {
        argument(call, at, ifNull);
        waiting[at] = save(function.type().parameterType(at));
      }
    }
    if (owner == null) {
      emitter.owner.pushConstant(code, function.handle(), MethodHandle.class);
    }
    for (int at = 0; at < waiting.length; at++) {
      if (waiting[at] < 0) {
        argument(call, at, ifNull);
      } else {
        Instructions.load(code, function.type().parameterType(at), waiting[at]);
      }
    }
    release(firstLocal);
    if (owner == null) {
      Instructions.invokeVirtual(code, MethodHandle.class, "invokeExact", function.type());
    } else {
      Instructions.invokeStatic(code, owner, function.name(), function.type());
    }
    receive(function.type().returnType(), function.mayReturnNull(), call, ifNull);
  }

  private void argument(Call call, int at, Label ifNull) {
    Node argument = call.children().get(at);
    Class<?> parameter = call.function().type().parameterType(at);
    if (call.function().is(Trait.TAKES_NULLS) && argument.nullable()) {
      pushBoxed(argument);
      Instructions.convert(code, Object.class, parameter);
    } else {
      push(argument, ifNull);
      Instructions.convert(code, classOf(argument), parameter);
    }
  }

  /** Converts a method's result to the node's representation, and jumps if it is NULL. */
  private void receive(Class<?> returned, boolean nullable, Node node, Label ifNull) {
    if (nullable) {
      Instructions.jumpIfNull(code, ifNull);
    }
    Instructions.convert(code, returned, classOf(node));
  }

  private void choose(Case choice, Label ifNull) {
    Label end = new Label();
    for (int i = 0; i < choice.conditions().size(); i++) {
      Label chosen = new Label();
      Label next = new Label();
      branches.jump(choice.conditions().get(i), chosen, next, next, chosen);
      code.visitLabel(chosen);
      push(choice.results().get(i), ifNull);
      code.visitJumpInsn(GOTO, end);
      code.visitLabel(next);
    }
    push(choice.otherwise(), ifNull);
    code.visitLabel(end);
  }

  private void coalesce(List<Node> candidates, Label ifNull) {
    Label end = new Label();
    for (Node candidate : candidates) {
      Label next = new Label();
      push(candidate, next);
      code.visitJumpInsn(GOTO, end);
      code.visitLabel(next);
    }
    if (candidates.stream().allMatch(Node::nullable)) {
      code.visitJumpInsn(GOTO, ifNull);
    } else {
      Instructions.pushZero(code, classOf(candidates.get(0))); // Never reached.
    }
    code.visitLabel(end);
  }
}
