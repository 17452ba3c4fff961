/** A user's program on the module path. JarsIT compiles and runs it. */
module app {
  requires dev.sheaf.sql;
  requires dev.sheaf.tune;

  opens app;
}
