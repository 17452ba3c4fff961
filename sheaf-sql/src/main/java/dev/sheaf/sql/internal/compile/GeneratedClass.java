package dev.sheaf.sql.internal.compile;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A hidden class under construction, which is unloaded when its instances go. The objects that its
 * code uses are static finals, which the JIT treats as constants.
 */
public final class GeneratedClass {
  /** The name of every such class. The JVM makes each unique. */
  static final String NAME = "dev/sheaf/sql/internal/compile/Generated";

  /** Later constants stay in the array, so that the initialiser keeps within a method's size. */
  private static final int CONSTANT_FIELDS = 2000;

  private static final String ALL = "constants";
  private static final String OBJECTS = Type.getDescriptor(Object[].class);

  private final ClassWriter out =
      new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        /** Unlike classes meet only in variables that are dead, or that hold any object. */
        @Override
        protected String getCommonSuperClass(String left, String right) {
          return "java/lang/Object";
        }
      };
  private final List<Object> constants = new ArrayList<>();
  private final List<Class<?>> constantTypes = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
  private int parts;
  private byte @Nullable [] bytes;

  /** Starts a subclass of a public class, whose constructor takes the given parameters. */
  public GeneratedClass(Class<?> parent, Class<?>... parameters) {
    String parentName = Type.getInternalName(parent);
    out.visit(V17, ACC_FINAL | ACC_SUPER, NAME, null, parentName, null);
    MethodType type = MethodType.methodType(void.class, parameters);
    MethodVisitor code = method("<init>", type);
    code.visitVarInsn(ALOAD, 0);
    int local = 1;
    for (Class<?> parameter : parameters) {
      code.visitVarInsn(Type.getType(parameter).getOpcode(ILOAD), local);
      local += Type.getType(parameter).getSize();
    }
    code.visitMethodInsn(
        INVOKESPECIAL, parentName, "<init>", type.toMethodDescriptorString(), false);
    code.visitInsn(RETURN);
    end(code);
  }

  /** Starts a public instance method, to be closed by {@link #end}. */
  public MethodVisitor method(String name, MethodType type) {
    return out.visitMethod(ACC_PUBLIC, name, type.toMethodDescriptorString(), null, null);
  }

  public static void end(MethodVisitor code) {
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  String nextPartName() {
    return "part" + parts++;
  }

  MethodVisitor staticMethod(String name, MethodType type) {
    return out.visitMethod(
        ACC_PRIVATE | ACC_STATIC, name, type.toMethodDescriptorString(), null, null);
  }

  /** Pushes an object, as a public class that it belongs to. */
  public void pushConstant(MethodVisitor code, Object value, Class<?> type) {
    Integer number = numbers.get(value);
    if (number == null || constantTypes.get(number) != type) {
      number = constants.size();
      numbers.put(value, number);
      constants.add(value);
      constantTypes.add(type);
    }
    if (number < CONSTANT_FIELDS) {
      code.visitFieldInsn(GETSTATIC, NAME, "c" + number, Type.getDescriptor(type));
    } else {
      pushFromArray(code, number);
    }
  }

  private void pushFromArray(MethodVisitor code, int number) {
    code.visitFieldInsn(GETSTATIC, NAME, ALL, OBJECTS);
    Instructions.pushInt(code, number);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(constantTypes.get(number)));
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

  /** Finishes and loads the class, and makes an instance. */
  public Object instantiate(Object... arguments) {
    try {
      return MethodHandles.lookup()
          .defineHiddenClassWithClassData(bytes(), constants.toArray(), true)
          .lookupClass()
          .getConstructors()[0]
          .newInstance(arguments);
    } catch (InvocationTargetException | IllegalAccessException | InstantiationException e) {
      throw new LinkageError("Cannot load a generated class", e);
    }
  }

  /** For the initialiser of a generated class. */
  static Object[] constantsOf(MethodHandles.Lookup generated) throws IllegalAccessException {
    return MethodHandles.classData(generated, "_", Object[].class);
  }

  private void addConstants() {
    MethodVisitor code = out.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    Instructions.invokeStatic(
        code, MethodHandles.class, "lookup", MethodType.methodType(MethodHandles.Lookup.class));
    Instructions.invokeStatic(
        code,
        GeneratedClass.class,
        "constantsOf",
        MethodType.methodType(Object[].class, MethodHandles.Lookup.class));
    addField(code, ALL, OBJECTS);
    for (int i = 0; i < Math.min(constants.size(), CONSTANT_FIELDS); i++) {
      pushFromArray(code, i);
      addField(code, "c" + i, Type.getDescriptor(constantTypes.get(i)));
    }
    code.visitInsn(RETURN);
    end(code);
  }

  private void addField(MethodVisitor initialiser, String name, String descriptor) {
    out.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, name, descriptor, null, null);
    initialiser.visitFieldInsn(PUTSTATIC, NAME, name, descriptor);
  }
}
