package dev.sheaf.internal.shape;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NEW;

import dev.sheaf.internal.bytecode.GeneratedClass;
import dev.sheaf.internal.frame.ColumnGroup;
import dev.sheaf.internal.graph.FieldPaths;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Turns a shape into a class, with a method for each node and each place, which the JIT inlines
 * into one another. The code holds no rule of the format: it only wires a layout's handles to the
 * ordinary methods of columns, places and row frames.
 */
abstract class Generator {
  /** Few enough that the JIT inlines every column call in the method. */
  static final int FIELDS_PER_METHOD = 12;

  final Shape shape;
  private final GeneratedClass out;
  private final Map<Integer, Class<?>> slots = new TreeMap<>();

  Generator(Shape shape) {
    this.shape = shape;
    String subject = FieldPaths.shortName(shape.root().layout().type).replaceAll("\\W", "_");
    out =
        new GeneratedClass(
            MethodHandles.lookup(), shape.mode + "$" + subject, shape.mode.role, Code.class);
  }

  /** A generated class, which each of its instances stands for. */
  interface Code {
    /** A new instance, over one stream's {@link Shape#slots}. */
    Object over(@Nullable Object[] slots);
  }

  static Code generate(Shape shape) {
    Generator generator =
        shape.mode == Mode.WRITE || shape.mode == Mode.WRITE_ROW
            ? new WriterGenerator(shape)
            : new BuilderGenerator(shape);
    generator.addEntry();
    for (Shape.Node node : shape.nodes) {
      if (node.interpreter != null) {
        generator.addNode(node);
      }
    }
    generator.out.constructor(generator.slots);
    generator.addFactory();
    return (Code) generator.out.instantiate((Object) new Object[shape.slots.size()]);
  }

  private void addFactory() {
    MethodVisitor code = out.method("over", methodType(Object.class, Object[].class));
    code.visitTypeInsn(NEW, out.name());
    code.visitInsn(DUP);
    code.visitVarInsn(ALOAD, 1);
    code.visitMethodInsn(INVOKESPECIAL, out.name(), "<init>", "([Ljava/lang/Object;)V", false);
    code.visitInsn(ARETURN);
    GeneratedClass.end(code);
  }

  /** Adds the method of the mode's role. */
  abstract void addEntry();

  abstract void addNode(Shape.Node node);

  static String nameOf(Shape.Node node) {
    return "node" + node.number;
  }

  static String nameOf(Shape.Column place) {
    return "place" + place.slot();
  }

  /**
   * Adds the step for each field in a range. A group's fields get theirs twice: at the group's
   * index, and then, for when it has none, each through its own column.
   *
   * @param index the variable for that index
   */
  final void forFields(Body body, Shape.Node node, int from, int to, int index, FieldStep step) {
    Class<?> type = ColumnGroup.class;
    for (int first = from, end; first < to; first = end) {
      Shape.Column column = node.columns.get(first);
      end = first + (column.group() < 0 ? 1 : column.run());
      if (column.group() < 0) {
        step.add(first, false);
        continue;
      }
      Label singly = new Label();
      Label done = new Label();
      body.slot(column.group(), type).call(type, "next").local(ISTORE, index);
      body.local(ILOAD, index).jump(IFLT, singly);
      IntStream.range(first, end).forEach(field -> step.add(field, true));
      body.jump(GOTO, done).at(singly);
      IntStream.range(first, end).forEach(field -> step.add(field, false));
      body.slot(column.group(), type).call(type, "takeCursor").at(done);
    }
  }

  /** Adds the instructions that move one field. */
  interface FieldStep {
    void add(int field, boolean atIndex);
  }

  final String nextName() {
    return out.nextMethodName();
  }

  /** One method under construction. Each call adds instructions, and returns the method. */
  final class Body {
    private final MethodVisitor code;

    Body(String name, MethodType type) {
      code = out.method(name, type);
    }

    Body op(int opcode) {
      code.visitInsn(opcode);
      return this;
    }

    /** Loads or stores a variable. */
    Body local(int opcode, int variable) {
      code.visitVarInsn(opcode, variable);
      return this;
    }

    Body typed(int opcode, Class<?> type) {
      code.visitTypeInsn(opcode, Type.getInternalName(type));
      return this;
    }

    Body increment(int variable, int by) {
      code.visitIincInsn(variable, by);
      return this;
    }

    Body jump(int opcode, Label label) {
      code.visitJumpInsn(opcode, label);
      return this;
    }

    Body at(Label label) {
      code.visitLabel(label);
      return this;
    }

    Body number(int value) {
      code.visitLdcInsn(value);
      return this;
    }

    Body constant(Object value, Class<?> type) {
      out.pushConstant(code, value, type);
      return this;
    }

    Body slot(int slot, Class<?> type) {
      slots.put(slot, type);
      out.pushSlot(code, slot, type);
      return this;
    }

    /** Calls the one method of that name that a class declares. */
    Body call(Class<?> owner, String name) {
      List<Method> named =
          Stream.of(owner.getDeclaredMethods())
              .filter(each -> each.getName().equals(name))
              .toList();
      if (named.size() != 1) {
        throw new LinkageError(owner.getName() + " has " + named.size() + " methods named " + name);
      }
      Method method = named.get(0);
      int opcode =
          Modifier.isStatic(method.getModifiers())
              ? INVOKESTATIC
              : owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
      return call(
          opcode, owner, name, methodType(method.getReturnType(), method.getParameterTypes()));
    }

    Body call(int opcode, Class<?> owner, String name, MethodType type) {
      GeneratedClass.invoke(code, opcode, owner, name, type);
      return this;
    }

    Body callOwn(String name, MethodType type) {
      code.visitMethodInsn(INVOKEVIRTUAL, out.name(), name, type.toMethodDescriptorString(), false);
      return this;
    }

    /** Calls a handle, once the action has pushed its arguments. */
    Body invoke(MethodHandle handle, Runnable arguments) {
      constant(handle, MethodHandle.class);
      arguments.run();
      return call(INVOKEVIRTUAL, MethodHandle.class, "invokeExact", handle.type());
    }

    /** Ends the method with its last instruction. */
    void end(int opcode) {
      GeneratedClass.end(op(opcode).code);
    }
  }
}
