package dev.samerows;

import dev.samerows.internal.suite.SuiteManifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A folder with a manifest. It may hold thousands of members, so each is opened when asked for. */
final class SuiteFolder {
  private final Path folder;
  private final SuiteManifest manifest;
  private final Map<String, Instance> opened = new ConcurrentHashMap<>();
  private final Instance original;
  private volatile @Nullable List<Instance> all;

  SuiteFolder(Path folder) {
    this.folder = folder;
    try {
      this.manifest = SuiteManifest.read(folder.resolve(SuiteManifest.FILE));
    } catch (IOException e) {
      throw new DatabaseException(String.valueOf(e.getMessage()), e);
    }
    this.original = Instance.of(folder.resolve(manifest.original()));
    opened.put(manifest.original(), original);
  }

  static boolean isSuite(Path folder) {
    return Files.exists(folder.resolve(SuiteManifest.FILE));
  }

  Instance original() {
    return original;
  }

  List<Instance> members() {
    List<Instance> members = all;
    if (members == null) {
      members =
          DatabaseFiles.inFolder(folder, "").stream()
              .map(file -> member(String.valueOf(file.getFileName())))
              .toList();
      all = members;
    }
    return members;
  }

  List<Instance> membersFor(String gold, boolean withTies) {
    List<SuiteManifest.Seat> seats = manifest.golds().get(SuiteManifest.key(gold));
    if (seats == null || seats.isEmpty()) {
      return members();
    }
    return seats.stream()
        .filter(seat -> withTies || !seat.tie())
        .map(seat -> member(seat.member()))
        .toList();
  }

  private Instance member(String name) {
    return opened.computeIfAbsent(name, unused -> Instance.of(folder.resolve(name)));
  }
}
