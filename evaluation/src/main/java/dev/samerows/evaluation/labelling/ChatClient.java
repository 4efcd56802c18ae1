package dev.samerows.evaluation.labelling;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.internal.cells.Cells;
import dev.samerows.evaluation.internal.json.JsonValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends one request to an OpenAI-compatible endpoint. It follows no redirect, and takes the key out
 * of every text that it returns, since a server may echo it. Thread-safe.
 */
final class ChatClient {
  private static final int MOST_TOKENS = 1500;
  private static final int MOST_BYTES = 1 << 20;
  private static final int LONGEST_PROBLEM = 300;
  private static final int LONGEST_WAIT_SECONDS = 60;

  enum Status {
    ANSWERED,
    /** The same request may work later. */
    TRY_AGAIN,
    /** This request never will, but others may. */
    BAD_REQUEST,
    /** No request for this model will. */
    DENIED
  }

  /**
   * How a request ended.
   *
   * @param text the model's words, or else what went wrong
   * @param pause how long the server asked to be left alone
   */
  record Reply(Status status, String text, Optional<Label> vote, Duration pause) {}

  // Some servers lose the body of a request that offers to upgrade to HTTP/2.
  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI address;
  private final String key;
  private final Duration timeout;

  /** An empty key is not sent. */
  ChatClient(URI address, String key, Duration timeout) {
    this.address = address;
    this.key = key;
    this.timeout = timeout;
  }

  Reply ask(String model, Packet packet) throws InterruptedException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    CompletableFuture<HttpResponse<Void>> pending =
        http.sendAsync(
            request(model, packet),
            HttpResponse.BodyHandlers.ofByteArrayConsumer(
                part ->
                    part.filter(bytes -> body.size() <= MOST_BYTES).ifPresent(body::writeBytes)));
    try {
      // A request's own timeout would end with the headers.
      HttpResponse<Void> response = pending.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
      return read(response, parse(body));
    } catch (TimeoutException e) {
      return failed(Status.TRY_AGAIN, "no reply in time", Duration.ZERO);
    } catch (ExecutionException e) {
      return failed(Status.TRY_AGAIN, "no reply: " + e.getCause(), Duration.ZERO);
    } finally {
      pending.cancel(true);
    }
  }

  private HttpRequest request(String model, Packet packet) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("model", model);
    fields.put("temperature", 0);
    fields.put("max_tokens", MOST_TOKENS);
    fields.put(
        "messages",
        List.of(
            Map.of("role", "system", "content", Packet.instructions()),
            Map.of("role", "user", "content", packet.content())));
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(JsonValues.toJson(fields)));
    return (key.isEmpty() ? request : request.header("Authorization", "Bearer " + key)).build();
  }

  private Reply read(HttpResponse<Void> response, @Nullable Object json) {
    int code = response.statusCode();
    if (code == 401 || code == 403) {
      // Such a body often quotes a part of the key.
      return failed(Status.DENIED, "HTTP " + code + "; check the key", Duration.ZERO);
    }
    if (code / 100 != 2) {
      Object error = field(json, "error");
      Object message =
          error instanceof String ? error : field(error == null ? json : error, "message");
      String problem = "HTTP " + code + (message == null ? "" : ": " + message);
      return failed(statusOf(code), problem, pause(response));
    }
    Object choice =
        field(json, "choices") instanceof List<?> list && !list.isEmpty() ? list.get(0) : null;
    if (!(field(choice, "message") instanceof Map<?, ?> message)) {
      return failed(Status.TRY_AGAIN, "the reply is no chat completion", Duration.ZERO);
    }
    boolean cutOff = "length".equals(field(choice, "finish_reason"));
    String text = textOf(message.get("content"));
    // The label is read first: a stand-in key such as "a" is a part of any word.
    return new Reply(
        Status.ANSWERED, withoutKey(text), Replies.labelIn(text, cutOff), Duration.ZERO);
  }

  private static Status statusOf(int code) {
    if (code == 408 || code == 409 || code == 429 || code >= 500) {
      return Status.TRY_AGAIN;
    }
    return code == 400 || code == 413 || code == 422 ? Status.BAD_REQUEST : Status.DENIED;
  }

  private static Duration pause(HttpResponse<Void> response) {
    return response
        .headers()
        .firstValue("Retry-After")
        .filter(seconds -> seconds.matches("[0-9]{1,9}"))
        .map(seconds -> Duration.ofSeconds(Math.min(Long.parseLong(seconds), LONGEST_WAIT_SECONDS)))
        .orElse(Duration.ZERO);
  }

  /** Content is text, a list of parts, or null where a model spent its tokens on thinking. */
  private static String textOf(@Nullable Object content) {
    if (content instanceof List<?> parts) {
      return parts.stream().map(part -> textOf(field(part, "text"))).collect(Collectors.joining());
    }
    return content instanceof String text ? text : "";
  }

  private static @Nullable Object parse(ByteArrayOutputStream body) {
    try {
      return JsonValues.parse(body.toString(UTF_8));
    } catch (IOException notJson) {
      return null;
    }
  }

  private static @Nullable Object field(@Nullable Object json, String name) {
    return json instanceof Map<?, ?> map ? map.get(name) : null;
  }

  private Reply failed(Status status, String problem, Duration pause) {
    String line = withoutKey(problem).replaceAll("\\p{Cc}", " ");
    return new Reply(status, Cells.clip(line, LONGEST_PROBLEM), Optional.empty(), pause);
  }

  private String withoutKey(String text) {
    return key.isEmpty() ? text : text.replace(key, "***");
  }
}
