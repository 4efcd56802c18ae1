package dev.samerows.evaluation.labelling;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.input.LabelledPair;
import dev.samerows.evaluation.internal.json.JsonValues;
import dev.samerows.evaluation.internal.labelled.KeyedPair;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every request goes to a mock that the test starts on loopback. */
class ModelPanelTest {
  private static final String KEY = "made-up/key-123";
  private static final Answer SPURIOUS = Answer.saying("{\"label\": \"spurious\"}");
  private static final Answer STALL = new Answer(200, "");

  private record Answer(int status, String body) {
    static Answer saying(String text) {
      Object choice = Map.of("message", Map.of("content", text));
      return new Answer(200, JsonValues.toJson(Map.of("choices", List.of(choice))));
    }
  }

  private final List<String> requests = new CopyOnWriteArrayList<>();
  private volatile IntFunction<Answer> script = number -> SPURIOUS;
  private HttpServer mock;
  private URI endpoint;

  @TempDir Path folder;

  @BeforeEach
  void start() throws IOException {
    mock = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    mock.createContext("/", this::answer);
    mock.start();
    endpoint = URI.create("http://127.0.0.1:" + mock.getAddress().getPort() + "/v1/");
  }

  @AfterEach
  void stop() {
    mock.stop(0);
  }

  @Test
  void requestHasTheFixedSettingsAndThePacket() throws Exception {
    Votes votes = Votes.inMemory();
    panel("a").build().ask(packets(1), votes);
    assertThat(requests)
        .singleElement()
        .asString()
        .startsWith("/v1/chat/completions Bearer " + KEY + " ")
        .contains("\"model\":\"a\",\"temperature\":0,\"max_tokens\":1500", "SELECT 0");
    assertThat(votes.on(packets(1).get(0))).containsEntry("a", Optional.of(Label.SPURIOUS));
  }

  @Test
  void resumesAfterTheCapAndAKillWithoutAskingTwice() throws Exception {
    assertThat(run(panel("a", "b").maxRequests(3).parallelRequests(4), 4).summary())
        .contains("3 requests, which is the cap", "5 questions are left");
    Files.writeString(journal(), "{\"version\":1,\"id\":\"2\",\"dig", APPEND);
    assertThat(run(panel("a", "b").parallelRequests(4), 4).requests()).isEqualTo(5);
    assertThat(run(panel("a", "b"), 4).requests()).isZero();
    assertThat(requests).hasSize(8).doesNotHaveDuplicates();
    assertThat(Files.readAllLines(journal())).hasSize(8).allMatch(line -> line.endsWith("}"));
  }

  @Test
  void changedSqlIsAskedAgain() throws Exception {
    run(panel("a"), 1);
    try (Votes votes = Votes.openJournal(journal())) {
      assertThat(votes.on(packet("0", "SELECT 'edited'"))).isEmpty();
      assertThat(votes.on(packet("renamed", "SELECT 0"))).hasSize(1);
    }
  }

  @Test
  void retriesTwice() throws Exception {
    script = List.of(new Answer(429, "{}"), new Answer(200, "<html>"), SPURIOUS)::get;
    assertThat(run(panel("a"), 1).unanswered()).isZero();
    script = number -> new Answer(503, "{\"error\": {\"message\": \"busy\"}}");
    PanelReport report = run(panel("a"), 2);
    assertThat(report.requests()).isEqualTo(3);
    assertThat(report.problems()).containsEntry("a", "HTTP 503: busy");
  }

  @Test
  void replyWithNoLabelIsKeptAsNoVote() throws Exception {
    script = number -> Answer.saying("Who knows?");
    assertThat(run(panel("a"), 1).summary()).contains("3 requests; 1 answers hold no label");
    assertThat(run(panel("a"), 1).requests()).isZero();
    assertThat(journal()).content().contains("\"vote\":null");
  }

  @Test
  void bodyThatNeverEndsRunsOutOfTime() throws Exception {
    script = number -> STALL;
    assertThat(run(panel("a").requestTimeout(Duration.ofMillis(200)), 1).problems())
        .containsEntry("a", "no reply in time");
  }

  @Test
  void givesUpOnAModelThatCannotWork() throws Exception {
    script = number -> new Answer(500, "");
    assertThat(run(panel("a"), 20).requests()).isEqualTo(15);
    script = number -> new Answer(404, "{\"message\": \"no such model\"}");
    assertThat(run(panel("a"), 20).summary()).contains("1 requests", "HTTP 404: no such model");
    script = number -> new Answer(400, "{\"error\": \"too long\"}");
    assertThat(run(panel("a"), 7).requests()).isEqualTo(7);
  }

  @Test
  void followsNoRedirect() throws Exception {
    script = number -> new Answer(307, "{}");
    assertThat(run(panel("a"), 1).problems()).containsEntry("a", "HTTP 307");
    assertThat(requests).hasSize(1);
  }

  @Test
  void keyIsInNoMessageOrFile() throws Exception {
    script =
        List.of(
                Answer.saying("spurious, says " + KEY),
                new Answer(400, "{\"error\": \"bad " + KEY.replace("/", "\\/") + "\"}"),
                new Answer(401, "{\"error\": \"made-up...123 is wrong\"}"))
            ::get;
    assertThat(run(panel("a", "b", "c"), 1).summary())
        .contains("HTTP 400: bad ***", "HTTP 401")
        .doesNotContain("made-up");
    assertThat(journal()).content().contains("spurious, says ***").doesNotContain("made-up");
    assertThatThrownBy(() -> panel("a").key("made-up\nkey")).hasMessageNotContaining("made-up");
    URI withPassword = URI.create(endpoint.toString().replace("//", "//me:made-up@"));
    assertThatThrownBy(() -> ModelPanel.builder(withPassword, List.of("a")))
        .hasMessageNotContaining("made-up");
  }

  @Test
  void standInKeyDoesNotHideTheLabel() throws Exception {
    run(panel("a").key("s"), 1);
    assertThat(journal()).content().contains("\"vote\":\"spurious\"");
  }

  @Test
  void journalIsNeverSharedOrMistaken() throws Exception {
    try (Votes first = Votes.openJournal(journal())) {
      assertThat(first.models()).isEmpty();
      assertThatThrownBy(() -> Votes.openJournal(journal())).hasMessageContaining("another run");
    }
    Files.writeString(journal(), "my notes");
    assertThatThrownBy(() -> Votes.openJournal(journal())).hasMessageContaining("no journal");
    assertThat(journal()).hasContent("my notes");
    Files.writeString(journal(), "{\"version\":2}");
    assertThatThrownBy(() -> Votes.openJournal(journal())).hasMessageContaining("version 1");
  }

  private void answer(HttpExchange exchange) throws IOException {
    Answer answer = script.apply(requests.size());
    requests.add(
        String.join(
            " ",
            exchange.getRequestURI().toString(),
            exchange.getRequestHeaders().getFirst("Authorization"),
            new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
    exchange.getResponseHeaders().add("Location", endpoint + "moved");
    exchange.sendResponseHeaders(answer.status(), 0);
    exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
    exchange.getResponseBody().flush();
    if (!answer.equals(STALL)) {
      exchange.close();
    }
  }

  private ModelPanel.Builder panel(String... models) {
    return ModelPanel.builder(endpoint, List.of(models))
        .key(KEY)
        .parallelRequests(1)
        .firstPause(Duration.ZERO);
  }

  private PanelReport run(ModelPanel.Builder panel, int packets) throws Exception {
    try (Votes votes = Votes.openJournal(journal())) {
      return panel.build().ask(packets(packets), votes);
    }
  }

  private Path journal() {
    return folder.resolve("journal");
  }

  private static List<Packet> packets(int count) {
    return IntStream.range(0, count).mapToObj(i -> packet("" + i, "SELECT " + i)).toList();
  }

  private static Packet packet(String id, String candidate) {
    return new Packet(
        KeyedPair.of(List.of(LabelledPair.of(id, "shop", "SELECT 'gold'", candidate))),
        Map.of("candidate", candidate));
  }
}
