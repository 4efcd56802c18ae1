package dev.samerows.rewards;

import dev.samerows.rewards.internal.extraction.SkyRlFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Applies SkyRL-SQL's format rule, which spans all turns and observations after the prompt. */
final class SkyRlExtractor implements SqlExtractor {
  @Override
  public Optional<String> extract(String completion) {
    return SkyRlFormat.solution(completion);
  }

  @Override
  public Optional<String> extract(List<ChatMessage> chat) {
    return extract(
        chat.stream()
            .dropWhile(message -> !message.isAssistant())
            .map(ChatMessage::content)
            .collect(Collectors.joining()));
  }
}
