/** Objects to frames and back. */
module dev.sheaf {
  requires java.logging;
  requires java.sql;
  requires jdk.unsupported; // For ReflectionFactory, the JDK's support for serializers.
  requires org.objectweb.asm;
  requires static kryo.shaded;
  requires static org.jspecify;

  exports dev.sheaf;
  exports dev.sheaf.internal to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.block to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.bytecode to
      dev.sheaf.sql;
  exports dev.sheaf.internal.codec to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.encoding to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.explain to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.frame to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.graph to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.object to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.plan to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.reflect to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.scan to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.stats to
      dev.sheaf.store,
      dev.sheaf.sql;
  exports dev.sheaf.internal.trust to
      dev.sheaf.store,
      dev.sheaf.sql;
}
