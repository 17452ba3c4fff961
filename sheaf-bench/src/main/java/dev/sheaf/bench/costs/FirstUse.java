package dev.sheaf.bench.costs;

import dev.sheaf.bench.peers.Peer;
import dev.sheaf.cli.records.Digest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerInstance;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;

/** The time to write and read the first records of a class that the JVM has just defined. */
public final class FirstUse {
  private static final ClassTag<Object> TAG = ClassTag$.MODULE$.AnyRef();
  private static final List<Class<?>> TYPES =
      List.of(long.class, int.class, double.class, String.class);
  private static final List<Object> VALUES = List.of(1L, 2, 3.5, "text");
  private static final AtomicInteger CLASSES = new AtomicInteger();
  private static final int WARM_UPS = 5;
  private static final int SAMPLES = 7;

  /** Enough to get past any layout that a serializer keeps for one or a few records. */
  private static final int RECORDS = 100;

  private FirstUse() {}

  /** The median in milliseconds over several classes, after others have warmed the JVM. */
  public static double millis(Peer peer, int fields) throws ReflectiveOperationException {
    double[] millis = new double[WARM_UPS + SAMPLES];
    for (int i = 0; i < millis.length; i++) {
      Object record = instanceOfNewClass(fields);
      SerializerInstance serializer = peer.serializer(List.of(record.getClass())).newInstance();
      // The instance's own set-up is not the class's cost.
      roundTrip(serializer, "text");
      long start = System.nanoTime();
      Object back = roundTrip(serializer, record);
      millis[i] = (double) (System.nanoTime() - start) / 1e6;
      if (Digest.of(back) != Digest.of(record)) {
        throw new IllegalStateException(peer + " changed a record of " + fields + " fields");
      }
    }
    return StatUtils.percentile(millis, WARM_UPS, SAMPLES, 50);
  }

  private static Object roundTrip(SerializerInstance serializer, Object record) {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    try (SerializationStream out = serializer.serializeStream(sink)) {
      for (int i = 0; i < RECORDS; i++) {
        out.writeObject(record, TAG);
      }
    }
    try (DeserializationStream in =
        serializer.deserializeStream(new ByteArrayInputStream(sink.toByteArray()))) {
      for (int i = 1; i < RECORDS; i++) {
        in.readObject(TAG);
      }
      return in.readObject(TAG);
    }
  }

  private static Object instanceOfNewClass(int fields) throws ReflectiveOperationException {
    ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    String name = Type.getInternalName(FirstUse.class) + "Subject" + CLASSES.incrementAndGet();
    type.visit(
        Opcodes.V17,
        Opcodes.ACC_PUBLIC,
        name,
        null,
        "java/lang/Object",
        new String[] {"java/io/Serializable"});
    for (int i = 0; i < fields; i++) {
      type.visitField(
          Opcodes.ACC_PRIVATE,
          "f" + i,
          Type.getDescriptor(TYPES.get(i % TYPES.size())),
          null,
          null);
    }
    MethodVisitor constructor = type.visitMethod(Opcodes.ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(Opcodes.ALOAD, 0);
    constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
    constructor.visitInsn(Opcodes.RETURN);
    constructor.visitMaxs(0, 0);

    Object record =
        MethodHandles.lookup().defineClass(type.toByteArray()).getConstructor().newInstance();
    for (Field field : record.getClass().getDeclaredFields()) {
      field.setAccessible(true);
      field.set(record, VALUES.get(TYPES.indexOf(field.getType())));
    }
    return record;
  }
}
