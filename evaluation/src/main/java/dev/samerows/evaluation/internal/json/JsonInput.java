package dev.samerows.evaluation.internal.json;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.samerows.evaluation.InputException;
import dev.samerows.evaluation.internal.text.TextInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Parses JSON from text, and puts every failure at its line. Not thread-safe. */
public final class JsonInput {
  private final TextInput input;
  private final JsonParser parser;
  private final long linesBefore;
  private long objectLine;

  /** Reads on from where the input stands. The caller closes the input. */
  public JsonInput(TextInput input) {
    this.input = input;
    this.linesBefore = input.line();
    try {
      this.parser = JsonValues.FACTORY.createParser(input);
    } catch (IOException e) {
      throw invalid(e, 0);
    }
  }

  /**
   * Returns the one value of a file. An object keeps the order of its names, and of two equal names
   * the last value, as in Python.
   */
  public static @Nullable Object readValue(Path file) {
    try (TextInput text = TextInput.open(file)) {
      JsonInput json = new JsonInput(text);
      text.startRecord(0);
      try {
        return JsonValues.readOnly(json.parser);
      } catch (IOException e) {
        throw json.invalid(e, 0);
      }
    }
  }

  /** Returns the next object, at the top or in an array there, or null at the end. */
  public @Nullable Map<String, @Nullable Object> nextObject() {
    objectLine = 0;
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
      objectLine = lineOf(parser.currentTokenLocation());
      input.startRecord(objectLine);
      if (token != JsonToken.START_OBJECT) {
        String found = JsonValues.kind(JsonValues.read(parser));
        throw new InputException(
            input.source(), objectLine, "expected a JSON object, not " + found);
      }
      return JsonValues.readObject(parser, /* uniqueNames= */ true);
    } catch (IOException e) {
      throw invalid(e, objectLine);
    }
  }

  /** Returns the line on which the last object started. */
  public long objectLine() {
    return objectLine;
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
