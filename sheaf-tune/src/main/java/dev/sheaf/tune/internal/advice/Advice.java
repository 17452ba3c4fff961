package dev.sheaf.tune.internal.advice;

import java.util.List;

/**
 * One piece of advice.
 *
 * @param rule a name that programs may rely on
 * @param values the settings and flags that carry it out
 */
public record Advice(
    String rule,
    String title,
    String evidence,
    String action,
    String reason,
    List<String> values) {}
