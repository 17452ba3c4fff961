/** Compression codecs, the block layer and object files. */
module dev.sheaf.store {
  requires transitive dev.sheaf;
  requires com.github.luben.zstd_jni;
  requires com.ning.compress.lzf;
  requires org.lz4.java;
  requires snappy.java;
  requires static org.jspecify;

  exports dev.sheaf.store;

  exports dev.sheaf.store.internal.file to dev.sheaf.sql;
}
