package dev.sheaf.sql.internal.compile;

import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.LCMP;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.sql.internal.function.ConstantSet;
import dev.sheaf.sql.internal.function.Ordering;
import dev.sheaf.sql.internal.tree.Node;
import dev.sheaf.sql.internal.tree.Node.And;
import dev.sheaf.sql.internal.tree.Node.Compare;
import dev.sheaf.sql.internal.tree.Node.In;
import dev.sheaf.sql.internal.tree.Node.IsNull;
import dev.sheaf.sql.internal.tree.Node.Literal;
import dev.sheaf.sql.internal.tree.Node.Not;
import dev.sheaf.sql.internal.tree.Node.Or;
import dev.sheaf.sql.internal.tree.Relation;
import java.lang.invoke.MethodType;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Emits conditions as jumps to one label each for TRUE, FALSE and NULL. */
final class BranchEmitter {
  /** An IN list up to this long is compared one by one, and a longer one is hashed. */
  static final int LONGEST_CHAIN = 4;

  private final ValueEmitter values;
  private final GeneratedClass owner;
  private final MethodVisitor code;

  BranchEmitter(ValueEmitter values, GeneratedClass owner, MethodVisitor code) {
    this.values = values;
    this.owner = owner;
    this.code = code;
  }

  /** Emits a condition. {@code next} is the label that the caller places right after it. */
  void jump(Node node, Label ifTrue, Label ifFalse, Label ifNull, Label next) {
    if (values.isElsewhere(node)) {
      onValue(node, ifTrue, ifFalse, ifNull, next);
    } else if (node instanceof Not not) {
      jump(not.value(), ifFalse, ifTrue, ifNull, next);
    } else if (node instanceof And) {
      junction(node.children(), false, ifFalse, ifTrue, ifNull, next);
    } else if (node instanceof Or) {
      junction(node.children(), true, ifTrue, ifFalse, ifNull, next);
    } else if (node instanceof IsNull test) {
      values.push(test.value(), ifTrue);
      Instructions.pop(code, ValueEmitter.classOf(test.value()));
      go(ifFalse, next);
    } else if (node instanceof Compare compare) {
      values.pushBoth(compare.left(), compare.right(), ifNull);
      compare(compare.relation(), compare.right(), ifTrue, ifFalse, next);
    } else if (node instanceof In in) {
      in(in, ifTrue, ifFalse, ifNull, next);
    } else {
      onValue(node, ifTrue, ifFalse, ifNull, next);
    }
  }

  private void onValue(Node node, Label ifTrue, Label ifFalse, Label ifNull, Label next) {
    values.push(node, ifNull);
    jumpOn(IFEQ, Relation.UNEQUAL, ifTrue, ifFalse, next);
  }

  /** Emits AND or OR, which jumps to {@code decided} at the first term that is {@code decisive}. */
  private void junction(
      List<Node> terms,
      boolean decisive,
      Label decided,
      Label undecided,
      Label ifNull,
      Label next) {
    int lastFailing = terms.size() - 1;
    while (lastFailing > 0 && !terms.get(lastFailing).mayFail()) {
      lastFailing--;
    }
    // A NULL term can jump out at once if later terms can neither change the target nor fail. It
    // counts as an undecided term if both have the same target. Otherwise a flag must remember it.
    int mustGoOn = ifNull == decided ? lastFailing : terms.size() - 1;
    boolean remembers =
        ifNull != undecided && terms.subList(0, mustGoOn).stream().anyMatch(Node::nullable);
    int sawNull = remembers ? values.newFlag() : -1;
    for (int i = 0; i < terms.size(); i++) {
      Node term = terms.get(i);
      boolean leaves = i == terms.size() - 1 && !remembers;
      boolean notes = remembers && i < mustGoOn && term.nullable();
      Label onward = leaves ? undecided : new Label();
      Label unknown = notes ? new Label() : i < mustGoOn ? onward : ifNull;
      Label after = leaves ? next : notes ? unknown : onward;
      jump(term, decisive ? decided : onward, decisive ? onward : decided, unknown, after);
      if (notes) {
        code.visitLabel(unknown);
        code.visitIincInsn(sawNull, 1);
      }
      if (!leaves) {
        code.visitLabel(onward);
      }
    }
    if (remembers) {
      Instructions.load(code, int.class, sawNull);
      values.release(sawNull);
      jumpOn(IFEQ, Relation.EQUAL, undecided, ifNull, next);
    }
  }

  private void in(In in, Label ifTrue, Label ifFalse, Label ifNull, Label next) {
    Class<?> type = ValueEmitter.classOf(in.value());
    values.push(in.value(), ifNull);
    int value = values.save(type);
    if (in.constants().size() > LONGEST_CHAIN) {
      Instructions.load(code, type, value);
      owner.pushConstant(code, new ConstantSet(in.constants()), ConstantSet.class);
      Instructions.invokeStatic(
          code,
          ConstantSet.class,
          "indexOf",
          MethodType.methodType(int.class, onStack(type), ConstantSet.class));
      jumpOn(IFEQ, Relation.AT_LEAST, ifTrue, ifFalse, next);
    } else {
      for (Object constant : in.constants()) {
        Literal literal = new Literal(constant, in.value().type());
        Label other = new Label();
        Instructions.load(code, type, value);
        values.push(literal, ifNull);
        compare(Relation.EQUAL, literal, ifTrue, other, other);
        code.visitLabel(other);
      }
      go(ifFalse, next);
    }
    values.release(value);
  }

  /**
   * Compares the two values on the stack, by Java's operators where those agree with SQL's order.
   */
  private void compare(Relation relation, Node right, Label ifTrue, Label ifFalse, Label next) {
    Class<?> type = onStack(ValueEmitter.classOf(right));
    Object constant = right instanceof Literal literal ? literal.value() : null;
    if (type == int.class) {
      jumpOn(IF_ICMPEQ, relation, ifTrue, ifFalse, next);
      return;
    } else if (type == String.class && relation.isEquality()) {
      Instructions.invokeVirtual(
          code, type, "equals", MethodType.methodType(boolean.class, Object.class));
      jumpOn(IFEQ, relation.negated(), ifTrue, ifFalse, next);
      return;
    }
    if (type == long.class) {
      code.visitInsn(LCMP);
    } else if (type.isPrimitive()
        && constant instanceof Number number
        && !Double.isNaN(number.doubleValue())) {
      code.visitInsn(type == float.class ? FCMPG : DCMPG); // These rank NaN highest.
    } else if (constant instanceof String text
        && text.chars().allMatch(unit -> unit < Character.MIN_SURROGATE)) {
      Instructions.invokeVirtual(code, type, "compareTo", MethodType.methodType(int.class, type));
    } else {
      Instructions.invokeStatic(
          code, Ordering.class, "compare", MethodType.methodType(int.class, type, type));
    }
    jumpOn(IFEQ, relation, ifTrue, ifFalse, next);
  }

  private static Class<?> onStack(Class<?> type) {
    return type == boolean.class || type == byte.class || type == short.class ? int.class : type;
  }

  /** Emits a relation's conditional jump, from the opcode family that starts at {@code ifEqual}. */
  private void jumpOn(int ifEqual, Relation relation, Label ifTrue, Label ifFalse, Label next) {
    boolean inverted = ifTrue == next;
    int offset =
        switch (inverted ? relation.negated() : relation) {
          case EQUAL -> 0;
          case UNEQUAL -> IFNE - IFEQ;
          case LESS -> IFLT - IFEQ;
          case AT_LEAST -> IFGE - IFEQ;
          case GREATER -> IFGT - IFEQ;
          case AT_MOST -> IFLE - IFEQ;
        };
    code.visitJumpInsn(ifEqual + offset, inverted ? ifFalse : ifTrue);
    go(inverted ? ifTrue : ifFalse, next);
  }

  private void go(Label target, Label next) {
    if (target != next) {
      code.visitJumpInsn(GOTO, target);
    }
  }
}
