package dev.samerows.spark;

import org.apache.spark.sql.SparkSession;

/**
 * One session in this JVM, for all tests. It uses Kryo, which is the harder serializer to please.
 */
public final class LocalSpark {
  private LocalSpark() {}

  public static SparkSession session() {
    return SparkSession.builder()
        .master("local[2,2]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
        .config("spark.hadoop.fs.remote.impl", RemoteFiles.class.getName())
        .getOrCreate();
  }
}
