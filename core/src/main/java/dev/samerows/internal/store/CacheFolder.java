package dev.samerows.internal.store;

import dev.samerows.rows.HashKey;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The two files of a cache, and the right to use them. Thread-safe.
 *
 * <p>The head file is the lock, and names the map. A map is named there only once it is complete,
 * and a damaged one is unlinked and never rewritten, since other processes may have it mapped.
 */
final class CacheFolder {
  private static final String PREFIX = "samerows-golds-v" + Head.FORMAT;
  private static final Pattern MAP_NAME = Pattern.compile(PREFIX + "-[0-9a-f]{16}\\.map");
  private static final Duration PATIENCE_TO_OPEN = Duration.ofSeconds(30);
  private static final Duration PATIENCE_TO_USE = Duration.ofSeconds(2);

  // File locks belong to the process, and closing any descriptor of a file drops them. So all the
  // stores of one folder share one descriptor.
  private static final Map<Object, CacheFolder> OPEN = new HashMap<>();

  private final Path directory;
  private final Object identity;
  private final RandomAccessFile headFile;
  private final FolderLock lock;
  private int users; // Guarded by OPEN.
  private @Nullable Head head;
  private @Nullable PageMap pages;

  private CacheFolder(Path directory, Object identity, RandomAccessFile headFile) {
    this.directory = directory;
    this.identity = identity;
    this.headFile = headFile;
    this.lock = new FolderLock(headFile.getChannel());
  }

  /** Returns the folder, which the caller must {@link #release}. */
  static CacheFolder acquire(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      Files.createDirectories(directory);
    }
    Path path = directory.toRealPath().resolve(PREFIX + ".head");
    synchronized (OPEN) {
      Object identity = createIfMissing(path);
      CacheFolder folder = OPEN.get(identity);
      if (folder == null) {
        folder = new CacheFolder(directory, identity, new RandomAccessFile(path.toFile(), "rw"));
        OPEN.put(identity, folder);
      }
      folder.users++;
      return folder;
    }
  }

  /** Opens the map, or makes one of this many pages, and returns the folder's own hash key. */
  synchronized HashKey load(int capacity, Consumer<String> warnings) throws IOException {
    if (pages != null && head != null) {
      return head.key();
    }
    Head sound = findOrCreate(capacity, warnings);
    if (pages == null) {
      // Chronicle takes seconds to start, and the processes at work must not wait for that.
      pages = PageMap.open(mapFile(sound.mapId()), capacity);
    }
    head = sound;
    return sound.key();
  }

  /**
   * Runs an action alone on the map. Returns null without running it if the map is busy or closed.
   *
   * @throws IOException if the map is beyond repair, which also closes it
   */
  synchronized <T> @Nullable T use(Function<PageMap, @Nullable T> action, Consumer<String> warnings)
      throws IOException {
    PageMap map = pages;
    if (map == null) {
      return null;
    }
    try (FileLock held = lock.acquire(PATIENCE_TO_USE)) {
      if (held == null) {
        warnings.accept("is skipped while another process keeps it locked");
        return null;
      }
      try {
        if (map.repair()) {
          warnings.accept("was damaged or left in the middle of a write, and has been repaired");
        }
        return action.apply(map);
      } catch (IOException | RuntimeException | AssertionError | InternalError e) {
        // Chronicle asserts its invariants, and the JVM reports a bus error as an InternalError.
        condemn();
        throw new IOException("its map is damaged, and the next run replaces it", e);
      }
    }
  }

  /** Closes the files if no other store uses them. */
  void release() throws IOException {
    synchronized (OPEN) {
      if (--users == 0) {
        OPEN.remove(identity);
        synchronized (this) {
          try (headFile) {
            closeMap();
          }
        }
      }
    }
  }

  private Head findOrCreate(int capacity, Consumer<String> warnings) throws IOException {
    try (FileLock held = lock.acquire(PATIENCE_TO_OPEN)) {
      if (held == null) {
        throw new IOException("another process keeps it locked");
      }
      Head found = Head.read(headFile);
      if (found != null && found.describes(mapFile(found.mapId()))) {
        return found;
      }
      boolean damaged = deleteMaps() || headFile.length() > 0;
      Head created = create(found == null ? HashKey.random() : found.key(), capacity);
      if (damaged) {
        warnings.accept("was damaged or incomplete, and starts empty");
      }
      return created;
    }
  }

  private Head create(HashKey key, int capacity) throws IOException {
    // A tenth more covers the hash table.
    long needed = capacity * 11L / 10 * (PageMap.KEY_BYTES + PageMap.PAGE_BYTES);
    if (Files.getFileStore(directory).getUsableSpace() < needed) {
      throw new IOException("it needs " + (needed >> 20) + " MiB of free disk");
    }
    long id = new SecureRandom().nextLong();
    Path file = mapFile(id);
    createPrivate(file);
    try {
      PageMap map = PageMap.open(file, capacity);
      pages = map;
      Head complete = Head.of(key, id, file, map.preambleBytes());
      complete.write(headFile);
      return complete;
    } catch (IOException | RuntimeException | Error e) {
      closeMap();
      Files.deleteIfExists(file);
      throw e;
    }
  }

  private void condemn() throws IOException {
    try {
      Head current = Head.read(headFile);
      if (current != null && current.equals(head)) {
        current.condemned().write(headFile);
      }
    } finally {
      closeMap();
    }
  }

  private void closeMap() throws IOException {
    PageMap map = pages;
    pages = null;
    if (map != null) {
      map.close();
    }
  }

  private boolean deleteMaps() throws IOException {
    boolean deleted = false;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(directory)) {
      for (Path file : files) {
        if (MAP_NAME.matcher(String.valueOf(file.getFileName())).matches()
            && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
          deleted |= Files.deleteIfExists(file);
        }
      }
    }
    return deleted;
  }

  private Path mapFile(long id) {
    return directory.resolve(PREFIX + "-" + HexFormat.of().toHexDigits(id) + ".map");
  }

  /** Returns what tells the file from any other, whatever path leads to it. */
  private static Object createIfMissing(Path file) throws IOException {
    try {
      createPrivate(file);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new IOException(file.getFileName() + " is not a regular file", e);
      }
    }
    Object fileKey = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    return Objects.requireNonNullElse(fileKey, file);
  }

  private static void createPrivate(Path file) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } else {
      Files.createFile(file);
    }
  }
}
