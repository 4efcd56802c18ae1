package dev.samerows.evaluation.input;

import dev.samerows.evaluation.InputException;
import dev.samerows.evaluation.internal.json.JsonInput;
import dev.samerows.evaluation.internal.text.TextInput;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Streams JSON objects that need not be pairs: one a line, indented over several lines, or inside
 * an array, in UTF-8 or UTF-16. {@code NaN} reads as null. Every failure is an {@link
 * InputException}. Not thread-safe. Whoever opens it closes it.
 */
public final class JsonRecords implements AutoCloseable {
  private final TextInput input;
  private final JsonInput json;

  JsonRecords(TextInput input) {
    this.input = input;
    this.json = new JsonInput(input);
  }

  /** Reads a stream, which messages call {@code source}. Closing this closes the stream. */
  public static JsonRecords of(InputStream in, String source) {
    return new JsonRecords(TextInput.of(in, source));
  }

  /** Returns a new list of all the records of a file. */
  public static List<InputRecord> readAll(Path file) {
    try (JsonRecords records = new JsonRecords(TextInput.open(file))) {
      List<InputRecord> all = new ArrayList<>();
      for (InputRecord next = records.next(); next != null; next = records.next()) {
        all.add(next);
      }
      return all;
    }
  }

  /** Returns the next record, or null at the end. It waits for nothing past that record. */
  public @Nullable InputRecord next() {
    Map<String, @Nullable Object> fields = json.nextObject();
    return fields == null ? null : new InputRecord(input.source(), json.objectLine(), fields);
  }

  @Override
  public void close() {
    input.close();
  }
}
