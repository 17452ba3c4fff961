package dev.sheaf.internal.explain;

import dev.sheaf.internal.reflect.ClassCache;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Names what a lambda captures, from the class file that holds its body. */
final class CapturedNames {
  /** The step from a lambda to the object in whose method it stands. */
  static final String THIS = ".this";

  /** By method name and descriptor, the names of the parameters by slot. */
  private static final ClassCache<Map<String, Map<Integer, String>>> NAMES =
      new ClassCache<>(CapturedNames::read);

  private CapturedNames() {}

  /** One step for each captured value. */
  static List<String> steps(SerializedLambda lambda, @Nullable ClassLoader loader) {
    Map<Integer, String> names = Map.of();
    boolean receiverIsThis = false;
    try {
      Class<?> host = Class.forName(lambda.getCapturingClass().replace('/', '.'), false, loader);
      if (lambda.getImplClass().equals(lambda.getCapturingClass())) {
        names =
            NAMES
                .get(host)
                .getOrDefault(lambda.getImplMethodName() + lambda.getImplMethodSignature(), names);
      }
      receiverIsThis =
          lambda.getCapturedArgCount() > 0 && host.isInstance(lambda.getCapturedArg(0));
    } catch (ClassNotFoundException | LinkageError ignored) {
      // The captured values are then named by position.
    }
    int kind = lambda.getImplMethodKind();
    List<String> steps = new ArrayList<>();
    if (kind != MethodHandleInfo.REF_invokeStatic
        && kind != MethodHandleInfo.REF_newInvokeSpecial) {
      steps.add(receiverIsThis ? THIS : ".receiver");
    }
    int slot = steps.size();
    for (Type parameter : Type.getArgumentTypes(lambda.getImplMethodSignature())) {
      String name = names.get(slot);
      // Scala passes the enclosing object as $this, and numbers the other captures.
      steps.add(
          name == null
              ? ".capture[" + steps.size() + "]"
              : name.equals("$this") ? THIS : "." + name.replaceFirst("\\$\\d+$", ""));
      slot += parameter.getSize();
    }
    return steps;
  }

  private static Map<String, Map<Integer, String>> read(Class<?> host) {
    Map<String, Map<Integer, String>> names = new HashMap<>();
    try (InputStream in = host.getResourceAsStream("/" + Type.getInternalName(host) + ".class")) {
      if (in != null) {
        new ClassReader(in).accept(new Collector(names), ClassReader.SKIP_FRAMES);
      }
    } catch (IOException | IllegalArgumentException ignored) {
      // The class is newer than ASM, or has no class file. Captures are then named by position.
    }
    return names;
  }

  private static final class Collector extends ClassVisitor {
    private final Map<String, Map<Integer, String>> names;

    Collector(Map<String, Map<Integer, String>> names) {
      super(Opcodes.ASM9);
      this.names = names;
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String descriptor, String signature, String[] exceptions) {
      return new MethodVisitor(Opcodes.ASM9) {
        @Override
        public void visitLocalVariable(
            String name, String type, String generic, Label start, Label end, int slot) {
          names
              .computeIfAbsent(method + descriptor, key -> new HashMap<>())
              .putIfAbsent(slot, name);
        }
      };
    }
  }
}
