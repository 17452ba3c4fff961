package dev.sheaf.internal.scan;

import dev.sheaf.internal.reflect.ClassCache;
import dev.sheaf.internal.stats.BoundType;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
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
 * that constructor, so any other field may differ from its column. A constructor that has any code
 * besides its stores could also change a mutable argument in place.
 */
final class RecordConstructor extends MethodVisitor {
  private static final ClassCache<Set<String>> KEPT = new ClassCache<>(RecordConstructor::kept);

  private static final int VERSION_OFFSET = 4;

  private final RecordComponent[] components;

  /** For each variable that is a parameter, its field. */
  private final List<String> parameters = new ArrayList<>(List.of("this"));

  private final Set<String> kept = new HashSet<>();
  private int instructions;

  /** The parameter that was loaded last, and by which instruction. */
  private @Nullable String loaded;

  private int loadedAt;

  private RecordConstructor(Class<?> type) {
    super(Opcodes.ASM9);
    components = type.getRecordComponents();
    for (RecordComponent each : components) {
      parameters.addAll(
          Collections.nCopies(Type.getType(each.getType()).getSize(), each.getName()));
    }
  }

  /** False for a class that is not a record. */
  static boolean mayChange(Class<?> type, String field) {
    return type.isRecord() && !KEPT.get(type).contains(field);
  }

  private static Set<String> kept(Class<?> type) {
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      return in == null ? Set.of() : new RecordConstructor(type).analyse(in.readAllBytes());
    } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException e) {
      return Set.of(); // The last two are how ASM refuses what it does not know.
    }
  }

  private Set<String> analyse(byte[] classFile) {
    String canonical =
        Type.getMethodDescriptor(
            Type.VOID_TYPE,
            Stream.of(components).map(each -> Type.getType(each.getType())).toArray(Type[]::new));
    ClassVisitor finder =
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String name, String descriptor, String signature, String[] exceptions) {
            boolean found = name.equals("<init>") && descriptor.equals(canonical);
            return found ? RecordConstructor.this : null;
          }
        };
    // ASM refuses a later JDK's class by its version alone.
    ByteBuffer.wrap(classFile).putInt(VERSION_OFFSET, Opcodes.V17);
    new ClassReader(classFile) {
      @Override
      protected void readBytecodeInstructionOffset(int offset) {
        instructions++;
      }
    }.accept(finder, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    return Set.copyOf(kept);
  }

  @Override
  public void visitCode() {
    kept.addAll(parameters);
  }

  /** Forgets the loaded parameter at a jump target, where the stack may hold any value. */
  @Override
  public void visitLabel(Label label) {
    loaded = null;
  }

  @Override
  public void visitVarInsn(int opcode, int variable) {
    loaded = variable < parameters.size() ? parameters.get(variable) : null;
    loadedAt = instructions;
    if (opcode >= Opcodes.ISTORE) {
      kept.remove(loaded);
    }
  }

  @Override
  public void visitIincInsn(int variable, int increment) {
    visitVarInsn(Opcodes.ISTORE, variable);
  }

  @Override
  public void visitFieldInsn(int opcode, String holder, String name, String descriptor) {
    if (opcode == Opcodes.PUTFIELD && !(name.equals(loaded) && loadedAt == instructions - 1)) {
      kept.remove(name);
    }
  }

  /** A store takes three instructions, and so do the parent's constructor and the return. */
  @Override
  public void visitEnd() {
    if (instructions != 3 * (components.length + 1)) {
      Stream.of(components)
          .filter(each -> !isImmutable(each.getType(), new HashSet<>()))
          .forEach(each -> kept.remove(each.getName()));
    }
  }

  private static boolean isImmutable(Class<?> type, Set<Class<?>> seen) {
    if (type.isRecord()) {
      return !seen.add(type)
          || Stream.of(type.getRecordComponents())
              .allMatch(each -> isImmutable(each.getType(), seen));
    }
    return type.isPrimitive()
        || (BoundType.of(type) != null && !Date.class.isAssignableFrom(type))
        || type == UUID.class
        || (!type.isArray() && Set.of("java.time", "java.math").contains(type.getPackageName()));
  }
}
