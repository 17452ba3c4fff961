package dev.sheaf.internal.object;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;
import static org.objectweb.asm.Opcodes.V17;

import dev.sheaf.internal.plan.Plan;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A hidden class under construction. Its method handles are static constants, which the JIT turns
 * into plain field accesses. Its instance fields hold one stream's columns.
 */
final class GeneratedClass {
  /** Few enough that the JIT inlines every column call in the method. */
  static final int FIELDS_PER_METHOD = 12;

  private static final String HANDLE = Type.getDescriptor(MethodHandle.class);

  private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final String name;
  private final String parent;
  private final List<Class<?>> slotTypes;
  private final List<MethodHandle> handles = new ArrayList<>();

  GeneratedClass(Class<?> subject, Class<?> role, List<Class<?>> slotTypes) {
    String subjectName = subject.getName().substring(subject.getName().lastIndexOf('.') + 1);
    this.name =
        Type.getInternalName(GeneratedClass.class) + "$" + subjectName + role.getSimpleName();
    this.slotTypes = slotTypes;
    parent = Type.getInternalName(role.isInterface() ? Object.class : role);
    out.visit(
        V17,
        ACC_FINAL,
        name,
        null,
        parent,
        role.isInterface() ? new String[] {Type.getInternalName(role)} : null);
  }

  MethodVisitor method(String method, MethodType type) {
    return out.visitMethod(ACC_PUBLIC, method, type.toMethodDescriptorString(), null, null);
  }

  static void end(MethodVisitor code, int returnOpcode) {
    code.visitInsn(returnOpcode);
    code.visitMaxs(0, 0);
    code.visitEnd();
  }

  /** Pushes one of the objects that the instance was made with. */
  void loadSlot(MethodVisitor code, int slot) {
    code.visitVarInsn(ALOAD, 0);
    code.visitFieldInsn(GETFIELD, name, "s" + slot, Type.getDescriptor(slotTypes.get(slot)));
  }

  /** Pushes a handle, to be followed by its arguments and {@link #invoke}. */
  void loadHandle(MethodVisitor code, MethodHandle handle) {
    code.visitFieldInsn(GETSTATIC, name, "h" + handles.size(), HANDLE);
    handles.add(handle);
  }

  static void invoke(MethodVisitor code, MethodHandle handle) {
    call(code, MethodHandle.class, "invokeExact", handle.type());
  }

  void callOwn(MethodVisitor code, String method, MethodType type) {
    code.visitMethodInsn(INVOKEVIRTUAL, name, method, type.toMethodDescriptorString(), false);
  }

  static void call(MethodVisitor code, Class<?> owner, String method, MethodType type) {
    code.visitMethodInsn(
        owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL,
        Type.getInternalName(owner),
        method,
        type.toMethodDescriptorString(),
        owner.isInterface());
  }

  static void callStatic(MethodVisitor code, Class<?> owner, String method, MethodType type) {
    code.visitMethodInsn(
        INVOKESTATIC, Type.getInternalName(owner), method, type.toMethodDescriptorString(), false);
  }

  /**
   * Loads the class, and returns what makes its instance for a site: a slot per field, and one
   * more.
   */
  <S> Function<S, Object> define(
      List<Member> members,
      BiFunction<Plan.Field, S, Object> fieldSlot,
      Function<S, Object> lastSlot) {
    addConstructor();
    addHandles();
    out.visitEnd();
    MethodHandle constructor;
    try {
      MethodHandles.Lookup defined =
          MethodHandles.lookup()
              .defineHiddenClassWithClassData(
                  out.toByteArray(), handles.toArray(new MethodHandle[0]), true);
      constructor =
          defined
              .findConstructor(
                  defined.lookupClass(), MethodType.methodType(void.class, Object[].class))
              .asType(MethodType.methodType(Object.class, Object[].class));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot load " + name, e);
    }
    return site -> {
      Object[] slots = new Object[members.size() + 1];
      Arrays.setAll(
          slots,
          i ->
              i < members.size()
                  ? fieldSlot.apply(members.get(i).plan, site)
                  : lastSlot.apply(site));
      try {
        return (Object) constructor.invokeExact(slots);
      } catch (Throwable t) {
        throw UserCode.unchecked(t);
      }
    };
  }

  private void addConstructor() {
    MethodVisitor code = method("<init>", MethodType.methodType(void.class, Object[].class));
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
    for (int slot = 0; slot < slotTypes.size(); slot++) {
      Type type = Type.getType(slotTypes.get(slot));
      out.visitField(ACC_PRIVATE | ACC_FINAL, "s" + slot, type.getDescriptor(), null, null);
      code.visitVarInsn(ALOAD, 0);
      loadElement(code, 1, slot);
      code.visitTypeInsn(CHECKCAST, type.getInternalName());
      code.visitFieldInsn(PUTFIELD, name, "s" + slot, type.getDescriptor());
    }
    end(code, RETURN);
  }

  private void addHandles() {
    MethodVisitor code = out.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    callStatic(
        code, MethodHandles.class, "lookup", MethodType.methodType(MethodHandles.Lookup.class));
    code.visitLdcInsn("_");
    code.visitLdcInsn(Type.getType(MethodHandle[].class));
    callStatic(
        code,
        MethodHandles.class,
        "classData",
        MethodType.methodType(Object.class, MethodHandles.Lookup.class, String.class, Class.class));
    code.visitTypeInsn(CHECKCAST, Type.getInternalName(MethodHandle[].class));
    code.visitVarInsn(ASTORE, 0);
    for (int i = 0; i < handles.size(); i++) {
      out.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "h" + i, HANDLE, null, null);
      loadElement(code, 0, i);
      code.visitFieldInsn(PUTSTATIC, name, "h" + i, HANDLE);
    }
    end(code, RETURN);
  }

  private static void loadElement(MethodVisitor code, int arrayVariable, int index) {
    code.visitVarInsn(ALOAD, arrayVariable);
    code.visitIntInsn(SIPUSH, index);
    code.visitInsn(AALOAD);
  }
}
