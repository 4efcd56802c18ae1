package dev.samerows.evaluation.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns JSON into text, numbers, booleans, lists and maps, and back. An {@code ObjectMapper} would
 * do it too, but loading one takes longer than judging a small file.
 */
public final class JsonValues {
  public static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNestingDepth(200)
                  .build())
          .build();

  private JsonValues() {}

  /** Reads the value whose first token is the current one. */
  public static @Nullable Object read(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == null) {
      throw new JsonParseException(parser, "there is no value");
    }
    return switch (token) {
      case START_OBJECT -> readObject(parser, /* uniqueNames= */ false);
      case START_ARRAY -> readArray(parser);
      case VALUE_STRING -> parser.getText();
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      default -> null;
    };
  }

  public static Map<String, @Nullable Object> readObject(JsonParser parser, boolean uniqueNames)
      throws IOException {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      if (uniqueNames && fields.containsKey(name)) {
        throw new JsonParseException(parser, "the field \"" + name + "\" stands twice");
      }
      parser.nextToken();
      fields.put(name, read(parser));
    }
    return fields;
  }

  /** Reads text that holds exactly one value. */
  public static @Nullable Object parse(String json) throws IOException {
    try (JsonParser parser = FACTORY.createParser(json)) {
      return readOnly(parser);
    }
  }

  public static @Nullable Object readOnly(JsonParser parser) throws IOException {
    parser.nextToken();
    Object value = read(parser);
    if (parser.nextToken() != null) {
      throw new JsonParseException(parser, "a second value follows the first");
    }
    return value;
  }

  public static String toJson(@Nullable Object value) {
    if (value instanceof Number) {
      return value.toString();
    }
    // The generator of bytes escapes an unpaired surrogate, which UTF-8 cannot carry.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(bytes)) {
      write(value, json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toString(UTF_8);
  }

  /** Returns a deep copy of a caller's value, and refuses one that JSON cannot hold. */
  public static @Nullable Object copyOf(@Nullable Object value) {
    if (value instanceof List<?> list) {
      List<@Nullable Object> values = new ArrayList<>();
      list.forEach(element -> values.add(copyOf(element)));
      return values;
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> fields = new LinkedHashMap<>();
      map.forEach((name, field) -> fields.put(String.valueOf(name), copyOf(field)));
      return fields;
    }
    if (value == null
        || value instanceof String
        || value instanceof Boolean
        || (value instanceof Number number && Double.isFinite(number.doubleValue()))) {
      return value;
    }
    throw new IllegalArgumentException("JSON cannot hold " + value);
  }

  /** Names the type of a value, for a message. */
  public static String kind(@Nullable Object value) {
    if (value == null || value instanceof Boolean) {
      return String.valueOf(value);
    }
    if (value instanceof String) {
      return "text";
    }
    if (value instanceof Number) {
      return "a number";
    }
    return value instanceof List ? "a list" : "an object";
  }

  private static List<@Nullable Object> readArray(JsonParser parser) throws IOException {
    List<@Nullable Object> values = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      values.add(read(parser));
    }
    return values;
  }

  private static @Nullable Object number(JsonParser parser) throws IOException {
    String text = parser.getText();
    if (!Character.isDigit(text.charAt(text.length() - 1))) {
      // Python writes these although JSON has none, and pandas means "missing" by NaN.
      return text.equals("NaN") ? null : text;
    }
    if (parser.currentToken() == JsonToken.VALUE_NUMBER_INT
        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER
        && !text.equals("-0")) {
      return parser.getLongValue();
    }
    return new JsonNumber(text);
  }

  private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof String text) {
      json.writeString(text);
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object element : list) {
        write(element, json);
      }
      json.writeEndArray();
    } else if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : map.entrySet()) {
        json.writeFieldName(String.valueOf(field.getKey()));
        write(field.getValue(), json);
      }
      json.writeEndObject();
    } else {
      json.writeRawValue(String.valueOf(value));
    }
  }
}
