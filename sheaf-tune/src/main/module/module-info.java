/** From logs to advice. It is open because its JSON and its page are made by reflection. */
open module dev.sheaf.tune {
  requires HdrHistogram;
  requires com.fasterxml.jackson.databind;
  requires com.github.luben.zstd_jni;
  requires com.github.mustachejava;
  requires dev.sheaf.store;
  requires snappy.java;
  requires static org.jspecify;

  exports dev.sheaf.tune;
}
