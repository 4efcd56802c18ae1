package dev.samerows.spark.internal.suites;

import dev.samerows.DatabaseException;
import dev.samerows.internal.suite.SuiteManifest;
import dev.samerows.spark.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A folder of suites on a Hadoop file system. Thread-safe. */
final class SuiteStore implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Storage storage;
  private final Path root;
  private final Path staging;

  SuiteStore(Storage storage, String folder) throws IOException {
    this.storage = storage;
    this.root = storage.qualified(folder);
    this.staging = new Path(root, ".building-" + UUID.randomUUID());
    FileSystem system = storage.of(root);
    if (system.exists(root) && system.getFileStatus(root).isFile()) {
      throw new DatabaseException(root + ": a file, where the folder of suites is to be");
    }
  }

  /**
   * Copies what stands in a suite's place, so that the builder keeps, replaces or refuses it as it
   * does on local disk. To refuse what is no suite, it needs only the names.
   */
  void fetch(String name, java.nio.file.Path copy) throws IOException {
    Path suite = Storage.child(root, name);
    FileSystem system = storage.of(suite);
    if (!system.exists(suite)) {
      return;
    }
    boolean isSuite = system.exists(new Path(suite, SuiteManifest.FILE));
    Files.createDirectories(copy);
    for (FileStatus entry : system.listStatus(suite)) {
      java.nio.file.Path file = copy.resolve(entry.getPath().getName());
      if (isSuite && entry.isFile()) {
        storage.download(entry.getPath(), file);
      } else {
        Files.createFile(file);
      }
    }
  }

  /** Puts a suite in its place by one rename, so that a task which dies leaves no half of it. */
  void publish(String name, java.nio.file.Path built) throws IOException {
    FileSystem system = storage.of(root);
    Path suite = Storage.child(root, name);
    Path fresh = new Path(staging, "." + UUID.randomUUID());
    try (DirectoryStream<java.nio.file.Path> files = Files.newDirectoryStream(built)) {
      for (java.nio.file.Path file : files) {
        storage.upload(file, Storage.child(fresh, String.valueOf(file.getFileName())));
      }
    }
    boolean free = !system.exists(suite) || system.rename(suite, fresh.suffix(".replaced"));
    if (!free || !system.rename(fresh, suite)) {
      throw new IOException(suite + ": cannot be replaced");
    }
    // If another attempt came between, with the same files, the rename has moved ours into its.
    system.delete(new Path(suite, fresh.getName()), /* recursive= */ true);
  }

  /** Removes replaced suites, and what failed attempts left. */
  void tidy() throws IOException {
    storage.of(staging).delete(staging, /* recursive= */ true);
  }

  @Override
  public String toString() {
    return root.toString();
  }
}
