package dev.samerows.evaluation.input;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.samerows.evaluation.internal.json.JsonValues;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Streams the JSON objects of an input: one a line, indented over several lines, or inside an
 * array. {@code NaN} reads as null. Every failure is an {@link InputException}. Not thread-safe.
 */
public final class JsonRecords implements Records {
  private final TextInput input;
  private final JsonParser parser;
  private final long linesBefore;

  private JsonRecords(TextInput input) {
    this.input = input;
    this.linesBefore = input.line();
    try {
      this.parser = JsonValues.FACTORY.createParser(input);
    } catch (IOException e) {
      throw invalid(e, 0);
    }
  }

  /** Reads from an input, which closing this closes. */
  public static JsonRecords of(TextInput input) {
    return new JsonRecords(input);
  }

  /** Returns all the records of a file. */
  public static List<InputRecord> readAll(Path file) {
    try (JsonRecords records = of(TextInput.open(file))) {
      List<InputRecord> all = new ArrayList<>();
      for (InputRecord next = records.next(); next != null; next = records.next()) {
        all.add(next);
      }
      return all;
    }
  }

  /**
   * Returns the one JSON value of a file, in the types of {@link InputRecord}. An object keeps the
   * order of its names, and of two equal names the last value, as in Python.
   */
  public static @Nullable Object readValue(Path file) {
    try (JsonRecords records = of(TextInput.open(file))) {
      records.input.startRecord(0);
      try {
        return JsonValues.readOnly(records.parser);
      } catch (IOException e) {
        throw records.invalid(e, 0);
      }
    }
  }

  /** Returns the next record, or null at the end. It reads nothing past that record. */
  @Override
  public @Nullable InputRecord next() {
    long line = 0;
    try {
      input.startRecord(lineOf(parser.currentLocation()));
      JsonToken token = parser.nextToken();
      while (token == JsonToken.END_ARRAY
          || (token == JsonToken.START_ARRAY && parser.getParsingContext().getParent().inRoot())) {
        token = parser.nextToken();
      }
      if (token == null) {
        return null;
      }
      line = lineOf(parser.currentTokenLocation());
      input.startRecord(line);
      if (token != JsonToken.START_OBJECT) {
        String found = JsonValues.kind(JsonValues.read(parser));
        throw new InputException(input.source(), line, "expected a JSON object, not " + found);
      }
      return new InputRecord(
          input.source(), line, JsonValues.readObject(parser, /* uniqueNames= */ true));
    } catch (IOException e) {
      throw invalid(e, line);
    }
  }

  @Override
  public void close() {
    input.close();
  }

  private long lineOf(JsonLocation location) {
    return linesBefore + location.getLineNr();
  }

  /** A lost brace shows only on a later line, so the record's first line leads the message. */
  private InputException invalid(IOException e, long recordLine) {
    if (!(e instanceof JsonProcessingException json)) {
      return new InputException(input.source(), recordLine, "cannot be read: " + e.getMessage(), e);
    }
    JsonLocation at = json.getLocation() == null ? parser.currentLocation() : json.getLocation();
    long line = recordLine > 0 ? recordLine : lineOf(at);
    String place =
        (lineOf(at) == line ? "" : "line " + lineOf(at) + ", ") + "column " + at.getColumnNr();
    String cause =
        e instanceof JsonEOFException
            ? "the input ends in the middle of a value"
            // Jackson's own advice is for programmers, and its places repeat ours.
            : json.getOriginalMessage()
                .replaceAll(
                    "(?s) \\((for \\w+ starting|start marker) at .*|, from `.*`|: enable `.*", "");
    return new InputException(input.source(), line, "invalid JSON at " + place + ": " + cause, e);
  }
}
