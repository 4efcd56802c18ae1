package dev.samerows.evaluation.spider2;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.samerows.evaluation.InputException;
import dev.samerows.evaluation.internal.benchmark.Warnings;
import dev.samerows.internal.digest.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The folder in which {@code sql} mode saves each result. The official script wipes it, though it
 * may hold another submission. Here a hidden list records the hash of every file written, and the
 * folder is reused only while it holds nothing else. Thread-safe.
 */
final class ResultFolder {
  private static final String LIST = ".samerows-results";
  private static final String FORMAT = "samerows spider2 results 1";

  private final Path folder;
  private final Warnings warnings;

  private ResultFolder(Path folder, Warnings warnings) {
    this.folder = folder;
    this.warnings = warnings;
  }

  /** Empties the folder of an earlier run's results, or warns and returns nothing. */
  static Optional<ResultFolder> claim(Path folder, Warnings warnings) {
    try {
      Files.createDirectories(folder);
      Path list = folder.resolve(LIST);
      List<String> lines =
          Files.isRegularFile(list) ? Files.readAllLines(list, ISO_8859_1) : List.of();
      Set<String> ownHashes = lines.indexOf(FORMAT) == 0 ? Set.copyOf(lines) : Set.of();
      List<Path> files = Folders.names(folder).stream().map(folder::resolve).toList();
      for (Path file : files) {
        if (ownHashes.isEmpty() || !isListed(file, ownHashes)) {
          warnings.add(
              "results were not saved, because %s is not from an earlier run; move it away"
                  .formatted(file));
          return Optional.empty();
        }
      }
      for (Path file : files) {
        Files.delete(file);
      }
      Files.deleteIfExists(list);
      Files.writeString(list, FORMAT + "\n", CREATE_NEW);
      return Optional.of(new ResultFolder(folder, warnings));
    } catch (IOException | InputException e) {
      warnings.add("results cannot be saved in " + folder + ": " + e);
      return Optional.empty();
    }
  }

  synchronized void save(String id, String csv) {
    Path file = folder.resolve(id + Submission.CSV);
    byte[] bytes = csv.getBytes(UTF_8);
    try {
      Files.writeString(folder.resolve(LIST), hash(file, bytes) + "\n", APPEND);
      Files.write(file, bytes, CREATE_NEW);
    } catch (IOException e) {
      warnings.add(file + " cannot be written: " + e);
    }
  }

  private static boolean isListed(Path file, Set<String> hashes) throws IOException {
    return Files.isRegularFile(file, NOFOLLOW_LINKS)
        && Files.size(file) < 1 << 30
        && hashes.contains(hash(file, Files.readAllBytes(file)));
  }

  private static String hash(Path file, byte[] content) {
    byte[] digest = new Sha256().add(String.valueOf(file.getFileName())).add(content).finish();
    return HexFormat.of().formatHex(digest);
  }
}
