package dev.samerows.cli.internal.server;

import dev.samerows.Environment;
import dev.samerows.Instance;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds databases by name, and lists a folder again only when it has changed. Thread-safe. */
final class Databases {
  /** A database, the size of all its members, and when the folder that holds them changed. */
  record Listing(Environment environment, long bytes, Path folder, @Nullable FileTime changed) {}

  private final Path root;
  private final Map<String, Listing> listings = new ConcurrentHashMap<>();

  Databases(Path root) {
    this.root = root.toAbsolutePath();
  }

  Environment find(String name) {
    return list(name).environment();
  }

  Listing list(String name) {
    Listing known = listings.get(name);
    Path folder = known == null ? root : known.folder();
    FileTime changed = changed(folder);
    if (known != null && changed != null && changed.equals(known.changed())) {
      return known;
    }
    Environment found = Environment.find(root, name);
    List<Path> files =
        found.members().stream().filter(it -> !it.engine().isServer()).map(Instance::file).toList();
    Path holder = files.isEmpty() ? root : Objects.requireNonNull(files.get(0).getParent());
    long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
    // The time must be from before the listing, or a file added meanwhile would stay unseen.
    Listing listing = new Listing(found, bytes, holder, holder.equals(folder) ? changed : null);
    listings.put(name, listing);
    return listing;
  }

  /** Returns a message that tells a client nothing of where the databases are. */
  String withoutRoot(String message) {
    return root.getParent() == null
        ? message
        : message.replace(root + File.separator, "").replace(root.toString(), "the databases");
  }

  private static @Nullable FileTime changed(Path folder) {
    try {
      return Files.getLastModifiedTime(folder);
    } catch (IOException gone) {
      return null;
    }
  }
}
