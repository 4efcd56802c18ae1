package dev.samerows.evaluation.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Streams pairs from JSON Lines, a JSON array, CSV, TSV or Parquet, under the field names that
 * people use. The content decides the format. Every failure is an {@link InputException}, thrown
 * after the pairs before it. Not thread-safe.
 */
public final class PairReader implements AutoCloseable {
  private final String source;
  private final @Nullable TextInput text;
  private @Nullable Records records;
  private boolean cellsAreText;
  private long count;

  private PairReader(String source, @Nullable TextInput text, @Nullable Records records) {
    this.source = source;
    this.text = text;
    this.records = records;
  }

  /** Opens a file. Parquet needs DuckDB on the class path. */
  public static PairReader open(Path file) {
    String source = file.toString();
    return ParquetRecords.isParquet(file)
        ? new PairReader(source, null, new ParquetRecords(file, PairField::isKnown))
        : new PairReader(source, TextInput.open(file), null);
  }

  /**
   * Reads a stream in any of the text formats, which messages call {@code source}. Closing this
   * closes the stream.
   */
  public static PairReader of(InputStream in, String source) {
    return new PairReader(source, TextInput.of(in, source), null);
  }

  /** Returns the name that messages use. */
  public String source() {
    return source;
  }

  /** Returns the next pair, or null at the end. It waits for nothing past that pair. */
  public @Nullable Pair next() {
    return read(/* withCandidates= */ true);
  }

  /** Returns the next pair without its candidates, which it need not have, or null at the end. */
  public @Nullable Pair nextGold() {
    return read(/* withCandidates= */ false);
  }

  private @Nullable Pair read(boolean withCandidates) {
    if (records == null && text != null) {
      records = recordsOf(text);
    }
    InputRecord record = records == null ? null : records.next();
    if (record == null) {
      return null;
    }
    String database = database(record);
    List<String> golds = golds(record);
    Pair pair =
        new Pair(
            record.line(),
            id(record),
            database,
            golds,
            withCandidates ? candidates(record) : List.of(),
            PairField.DIFFICULTY.labelIn(record),
            withCandidates ? null : JsonValues.toJson(record.fields()));
    count++;
    return pair;
  }

  @Override
  public void close() {
    if (records != null) {
      records.close();
    } else if (text != null) {
      text.close();
    }
  }

  private Records recordsOf(TextInput input) {
    int first = input.peekPastSpace();
    String name = source.toLowerCase(Locale.ROOT);
    if (first < 0
        || first == '{'
        || first == '['
        || name.endsWith(".json")
        || name.endsWith(".jsonl")) {
      return JsonRecords.of(input);
    }
    cellsAreText = true;
    return new CsvRecords(input, PairField::isKnown, "db, gold and candidate");
  }

  private String id(InputRecord record) {
    String name = PairField.ID.findIn(record);
    if (name == null) {
      return Long.toString(count);
    }
    Object id = record.get(name);
    // A table has no types, so its 7 is the 7 of JSON; 007 and what a double cannot hold stay text.
    return cellsAreText && id instanceof String cell && cell.strip().matches("0|-?[1-9][0-9]{0,14}")
        ? cell.strip()
        : JsonValues.toJson(id);
  }

  private String database(InputRecord record) {
    String name = PairField.DATABASE.requireIn(record);
    String database =
        record.get(name) instanceof Long number ? number.toString() : record.text(name);
    if (database.isBlank()) {
      throw record.error("\"" + name + "\" is empty");
    }
    return cellsAreText ? database.strip() : database;
  }

  private static List<String> golds(InputRecord record) {
    String name = PairField.GOLD.requireIn(record);
    List<String> golds = new ArrayList<>();
    for (Object gold : values(record, name)) {
      golds.add(sql(record, name, gold));
    }
    if (golds.isEmpty()) {
      throw record.error("\"" + name + "\" is an empty list");
    }
    return golds;
  }

  private static List<String> candidates(InputRecord record) {
    String name = PairField.CANDIDATE.requireIn(record);
    List<String> candidates = new ArrayList<>();
    for (Object candidate : values(record, name)) {
      candidates.add(candidate == null ? "" : sql(record, name, candidate));
    }
    return candidates;
  }

  private static String sql(InputRecord record, String name, @Nullable Object value) {
    if (value instanceof String sql) {
      return sql;
    }
    throw record.error("\"" + name + "\" must hold SQL as text, not " + JsonValues.kind(value));
  }

  private static List<?> values(InputRecord record, String name) {
    Object value = record.get(name);
    if (value instanceof List<?> list) {
      return list;
    }
    // No query starts with a bracket, so under a plural name this is a list inside a cell.
    if (PairField.isPlural(name) && value instanceof String cell && cell.strip().startsWith("[")) {
      try {
        if (JsonValues.parse(cell) instanceof List<?> list) {
          return list;
        }
      } catch (IOException e) {
        throw new InputException(
            record.source(),
            record.line(),
            "\"" + name + "\" is not a JSON list; from Python, write it with json.dumps",
            e);
      }
    }
    return Collections.singletonList(value);
  }
}
