package dev.sheaf.internal.bytecode;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A hidden class under construction, which is unloaded when its instances go. The objects that its
 * code uses are static finals, which the JIT treats as constants: a call of a field's handle
 * becomes a plain access.
 */
public final class GeneratedClass {
  /** Later constants stay in the array, so that the initialiser keeps within a method's size. */
  private static final int CONSTANT_FIELDS = 2000;

  private static final String ALL = "constants";
  private static final String OBJECTS = Type.getDescriptor(Object[].class);

  private final ClassWriter out =
      new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        /**
         * Avoids loading classes. In generated code, different types merge only in variables that
         * are dead or used as {@code Object}.
         */
        @Override
        protected String getCommonSuperClass(String left, String right) {
          return "java/lang/Object";
        }
      };
  private final MethodHandles.Lookup host;
  private final String name;
  private final Class<?> parent;
  private final List<Object> constants = new ArrayList<>();
  private final List<Class<?>> constantTypes = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private int methods;
  private byte @Nullable [] bytes;

  /**
   * Starts a class, which still needs a {@link #constructor}.
   *
   * @param host of a class in the package that the new one joins
   * @param simpleName for profiles and stack traces; the JVM makes it unique
   * @param roles the interfaces to implement, after the class to extend, if any
   */
  public GeneratedClass(MethodHandles.Lookup host, String simpleName, Class<?>... roles) {
    this.host = host;
    name = host.lookupClass().getPackageName().replace('.', '/') + "/" + simpleName;
    parent = roles[0].isInterface() ? Object.class : roles[0];
    String[] interfaces =
        Stream.of(roles)
            .filter(Class::isInterface)
            .map(Type::getInternalName)
            .toArray(String[]::new);
    out.visit(V17, ACC_FINAL | ACC_SUPER, name, null, Type.getInternalName(parent), interfaces);
  }

  /** The internal name, by which the class's code refers to its own members. */
  public String name() {
    return name;
  }

  /** Adds the constructor, which passes its parameters to the parent's. */
  public GeneratedClass constructor(Class<?>... parameters) {
    MethodType type = methodType(void.class, parameters);
    MethodVisitor code = method("<init>", type);
    code.visitVarInsn(ALOAD, 0);
    int local = 1;
    for (Class<?> parameter : parameters) {
      code.visitVarInsn(Type.getType(parameter).getOpcode(ILOAD), local);
      local += Type.getType(parameter).getSize();
    }
    invoke(code, INVOKESPECIAL, parent, "<init>", type);
    code.visitInsn(RETURN);
    end(code);
    return this;
  }

  /**
   * Adds a constructor that takes an array, and keeps some of its elements for {@link #pushSlot}.
   */
  public void constructor(Map<Integer, Class<?>> slots) {
    MethodVisitor code = method("<init>", methodType(void.class, Object[].class));
    code.visitVarInsn(ALOAD, 0);
    invoke(code, INVOKESPECIAL, parent, "<init>", methodType(void.class));
    slots.forEach(
        (slot, type) -> {
          out.visitField(ACC_PRIVATE | ACC_FINAL, "s" + slot, Type.getDescriptor(type), null, null);
          code.visitVarInsn(ALOAD, 0);
          code.visitVarInsn(ALOAD, 1);
          takeElement(code, slot, type);
          code.visitFieldInsn(PUTFIELD, name, "s" + slot, Type.getDescriptor(type));
        });
    code.visitInsn(RETURN);
    end(code);
  }

  /** Pushes an element of the array that the instance was made with. */
  public void pushSlot(MethodVisitor code, int slot, Class<?> type) {
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, name, "s" + slot, Type.getDescriptor(type));
  }

  /** Starts a public instance method, to be closed by {@link #end}. */
  public MethodVisitor method(String method, MethodType type) {
    return out.visitMethod(ACC_PUBLIC, method, type.toMethodDescriptorString(), null, null);
  }

  public MethodVisitor staticMethod(String method, MethodType type) {
    return out.visitMethod(
        ACC_PRIVATE | ACC_STATIC, method, type.toMethodDescriptorString(), null, null);
  }

  public static void end(MethodVisitor code) {
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  /** A name that no other method of the class has. */
  public String nextMethodName() {
    return "part" + methods++;
  }

  public static void invoke(
      MethodVisitor code, int opcode, Class<?> owner, String method, MethodType type) {
    code.visitMethodInsn(
        opcode,
        Type.getInternalName(owner),
        method,
        type.toMethodDescriptorString(),
        owner.isInterface());
  }

  /** Pushes a constant object, typed as one of its classes that the generated class can access. */
  public void pushConstant(MethodVisitor code, Object value, Class<?> type) {
    Integer number = numbers.get(value);
    if (number == null || constantTypes.get(number) != type) {
      number = constants.size();
      numbers.put(value, number);
      constants.add(value);
      constantTypes.add(type);
    }
    if (number < CONSTANT_FIELDS) {
      code.visitFieldInsn(GETSTATIC, name, "c" + number, Type.getDescriptor(type));
    } else {
      pushFromArray(code, number);
    }
  }

  private void pushFromArray(MethodVisitor code, int number) {
    code.visitFieldInsn(GETSTATIC, name, ALL, OBJECTS);
    takeElement(code, number, constantTypes.get(number));
  }

  private static void takeElement(MethodVisitor code, int index, Class<?> type) {
    code.visitLdcInsn(index);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(type));
  }

  /** Finishes the class and returns its class file. */
  public byte[] bytes() {
    if (bytes == null) {
      addConstants();
      out.visitEnd();
      bytes = out.toByteArray();
    }
    return bytes;
  }

  /** Finishes and loads the class, and makes an instance. The host may be in another module. */
  public Object instantiate(Object... arguments) {
    try {
      MethodHandles.Lookup loaded =
          host.defineHiddenClassWithClassData(bytes(), constants.toArray(), true);
      return loaded
          .unreflectConstructor(loaded.lookupClass().getConstructors()[0])
          .invokeWithArguments(arguments);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable t) {
      throw new LinkageError("Cannot instantiate " + name, t);
    }
  }

  /** Returns a generated class's constants. Only that class's static initialiser calls this. */
  public static Object[] constantsOf(MethodHandles.Lookup generated) throws IllegalAccessException {
    return MethodHandles.classData(generated, "_", Object[].class);
  }

  private void addConstants() {
    MethodVisitor code = out.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    Class<?> lookup = MethodHandles.Lookup.class;
    invoke(code, INVOKESTATIC, MethodHandles.class, "lookup", methodType(lookup));
    invoke(
        code,
        INVOKESTATIC,
        GeneratedClass.class,
        "constantsOf",
        methodType(Object[].class, lookup));
    addField(code, ALL, OBJECTS);
    for (int i = 0; i < Math.min(constants.size(), CONSTANT_FIELDS); i++) {
      pushFromArray(code, i);
      addField(code, "c" + i, Type.getDescriptor(constantTypes.get(i)));
    }
    code.visitInsn(RETURN);
    end(code);
  }

  private void addField(MethodVisitor initialiser, String field, String descriptor) {
    out.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, field, descriptor, null, null);
    initialiser.visitFieldInsn(PUTSTATIC, name, field, descriptor);
  }
}
