package dev.samerows.cli.internal.server;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes maps as lines of JSON. A field that holds an empty {@link Optional} is left out. */
final class JsonLines {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final JsonGenerator json;

  JsonLines(ReplyBody body) {
    try {
      json = FACTORY.createGenerator(body).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void write(Map<String, ?> fields) {
    try {
      value(fields);
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void flush() {
    try {
      json.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void value(@Nullable Object value) throws IOException {
    if (value instanceof Map<?, ?> fields) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : fields.entrySet()) {
        if (!Optional.empty().equals(field.getValue())) {
          json.writeFieldName(String.valueOf(field.getKey()));
          value(field.getValue());
        }
      }
      json.writeEndObject();
    } else if (value instanceof List<?> elements) {
      json.writeStartArray();
      for (Object element : elements) {
        value(element);
      }
      json.writeEndArray();
    } else if (value instanceof Optional<?> optional) {
      value(optional.orElse(null));
    } else if (value instanceof Number) {
      json.writeNumber(value.toString());
    } else {
      json.writeObject(value);
    }
  }
}
