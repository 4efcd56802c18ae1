package dev.samerows.evaluation.internal.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** What the writers of JSON and JSON Lines share. */
public final class JsonOutput {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JsonOutput() {}

  /** Returns a generator that flushes the stream on closing, and leaves it open. */
  public static JsonGenerator open(OutputStream out) throws IOException {
    return FACTORY
        .createGenerator(out)
        .disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
        .setRootValueSeparator(null);
  }

  /** Ends an object and its line. */
  public static void endLine(JsonGenerator json) throws IOException {
    json.writeEndObject();
    json.writeRaw('\n');
  }

  /** Writes a field, unless it has no text. */
  public static void writeIfPresent(JsonGenerator json, String name, Optional<String> text)
      throws IOException {
    if (text.isPresent()) {
      json.writeStringField(name, text.get());
    }
  }

  /** Writes a field that holds an array. */
  public static void writeTexts(JsonGenerator json, String name, List<String> texts)
      throws IOException {
    json.writeFieldName(name);
    writeTexts(json, texts);
  }

  /** Writes an array. */
  public static void writeTexts(JsonGenerator json, List<String> texts) throws IOException {
    json.writeArray(texts.toArray(new String[0]), 0, texts.size());
  }
}
