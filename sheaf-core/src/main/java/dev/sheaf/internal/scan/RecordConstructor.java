package dev.sheaf.internal.scan;

import dev.sheaf.internal.object.ClassCache;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds in a record's bytecode which arguments its constructor stores as they come. Reading calls
 * that constructor, so any other field may differ from its column.
 */
final class RecordConstructor extends MethodVisitor {
  private static final ClassCache<Set<String>> KEPT = new ClassCache<>(RecordConstructor::kept);

  /** The calls that return their one argument, or its equal. */
  private static final Set<String> HARMLESS =
      Set.of(
          "java/util/Objects.requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;",
          "java/util/List.copyOf(Ljava/util/Collection;)Ljava/util/List;",
          "java/util/Map.copyOf(Ljava/util/Map;)Ljava/util/Map;");

  private static final String CHECK_WITH_MESSAGE =
      "java/util/Objects.requireNonNull(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;";

  /** Stands for a constant on the stack. No field has this name. */
  private static final String CONSTANT = "a constant";

  /** For each variable that is a parameter, its field. */
  private final List<String> variables = new ArrayList<>(List.of("this"));

  private final Set<String> kept = new HashSet<>();

  /** The parameter that is on top of the stack before the instruction in hand, and after it. */
  private @Nullable String before;

  private @Nullable String after;
  private @Nullable String underConstant;

  private RecordConstructor(RecordComponent[] components) {
    super(Opcodes.ASM9);
    for (RecordComponent each : components) {
      variables.addAll(Collections.nCopies(Type.getType(each.getType()).getSize(), each.getName()));
      kept.add(each.getName());
    }
  }

  /** False for a class that is not a record. */
  static boolean mayChange(Class<?> type, String field) {
    return type.isRecord() && !KEPT.get(type).contains(field);
  }

  private static Set<String> kept(Class<?> type) {
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return in == null ? Set.of() : kept(type.getRecordComponents(), in.readAllBytes());
    } catch (IOException | IllegalArgumentException e) { // The latter for a version that ASM lacks.
      return Set.of();
    }
  }

  private static Set<String> kept(RecordComponent[] components, byte[] classFile) {
    RecordConstructor code = new RecordConstructor(components);
    String canonical =
        Type.getMethodDescriptor(
            Type.VOID_TYPE,
            Stream.of(components).map(each -> Type.getType(each.getType())).toArray(Type[]::new));
    ClassVisitor finder =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            return name.equals("<init>") && descriptor.equals(canonical) ? code : null;
          }
        };
    new ClassReader(classFile) {
      @Override
      protected void readBytecodeInstructionOffset(int offset) {
        code.before = code.after;
        code.after = null;
      }
    }.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return Set.copyOf(code.kept);
  }

  /** A jump may bring any value. */
  @Override
  public void visitLabel(Label label) {
    before = null;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    if (variable < variables.size() && opcode < Opcodes.ISTORE) {
      after = variables.get(variable);
    } else if (variable < variables.size()) {
      assign(variables.get(variable));
    }
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    if (variable < variables.size()) {
      kept.remove(variables.get(variable));
    }
  }

  @Override
  public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
    if (opcode == Opcodes.PUTFIELD) {
      assign(name);
    }
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    String method = owner + "." + name + descriptor;
    if (HARMLESS.contains(method)) {
      after = before;
    } else if (method.equals(CHECK_WITH_MESSAGE) && CONSTANT.equals(before)) {
      after = underConstant;
    }
  }

  @Override
  public void visitLdcInsn(Object value) {
    underConstant = before;
    after = CONSTANT;
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    after = opcode == Opcodes.CHECKCAST ? before : null;
  }

  private void assign(String field) {
    if (!field.equals(before)) {
      kept.remove(field);
    }
  }
}
