package dev.samerows.internal.engine;

import dev.samerows.DatabaseException;
import dev.samerows.Engine;
import dev.samerows.Instance;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An instance as its file stood at one moment. Connections and cached golds belong to a snapshot,
 * so a file that is replaced or written gets new ones.
 */
public final class Snapshot {
  private final Instance instance;
  private final @Nullable Object fileKey;
  private final FileTime modified;
  private final long bytes;
  private final long logBytes;
  private final long logModified;

  private Snapshot(Instance instance, BasicFileAttributes file, File log) {
    this.instance = instance;
    this.fileKey = file.fileKey();
    this.modified = file.lastModifiedTime();
    this.bytes = file.size();
    this.logBytes = log.length();
    this.logModified = logBytes == 0 ? 0 : log.lastModified();
  }

  private Snapshot(Instance server) {
    this.instance = server;
    this.fileKey = null;
    this.modified = FileTime.fromMillis(0);
    this.bytes = 0;
    this.logBytes = 0;
    this.logModified = 0;
  }

  /** Looks at an instance's file, and at its write-ahead log. A server is taken never to change. */
  public static Snapshot of(Instance instance) {
    if (instance.engine().isServer()) {
      return new Snapshot(instance);
    }
    try {
      Path file = instance.file();
      BasicFileAttributes attributes =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (attributes.isSymbolicLink()) {
        // The log lies beside the file itself.
        file = file.toRealPath();
        attributes = Files.readAttributes(file, BasicFileAttributes.class);
      }
      String log = file.toString().concat(instance.engine() == Engine.SQLITE ? "-wal" : ".wal");
      return new Snapshot(instance, attributes, new File(log));
    } catch (NoSuchFileException e) {
      throw new DatabaseException(instance + ": no such file", e);
    } catch (IOException e) {
      throw new DatabaseException(instance + ": cannot be read: " + e, e);
    }
  }

  /** Returns the database. */
  public Instance instance() {
    return instance;
  }

  /** Returns the size of its file. */
  public long bytes() {
    return bytes;
  }

  /** Returns whether the file still stands as it did. */
  public boolean isCurrent() {
    return equals(of(instance));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof Snapshot that
            && bytes == that.bytes
            && logBytes == that.logBytes
            && logModified == that.logModified
            && modified.equals(that.modified)
            && Objects.equals(fileKey, that.fileKey)
            && instance.equals(that.instance));
  }

  @Override
  public int hashCode() {
    return instance.hashCode();
  }
}
