/** SQL expressions, on objects and on columns. */
module dev.sheaf.sql {
  requires transitive dev.sheaf.store;
  requires java.sql;
  requires org.antlr.antlr4.runtime;
  requires org.objectweb.asm;
  requires static org.jspecify;

  exports dev.sheaf.sql;
}
