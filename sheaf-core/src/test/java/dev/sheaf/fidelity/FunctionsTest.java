package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import dev.sheaf.testing.Box;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Lambdas and proxies: objects whose classes have no name to be found by. */
class FunctionsTest {
  interface Step extends Function<String, Object>, Serializable {}

  private static Step capturing(String text, long number) {
    return input -> input + text + number;
  }

  @Test
  void lambdasAndMethodReferencesGiveTheSameAnswers() {
    Step inner = capturing("-", 7);
    Box box = new Box("boxed");
    List<Step> steps =
        List.of(
            inner,
            capturing("+", 8),
            String::length,
            "bound "::concat,
            s -> inner.apply(s + s),
            s -> box.value);
    assertCopies(
        steps,
        copy ->
            assertThat(copy.stream().map(step -> step.apply("x")))
                .containsExactly("x-7", "x+8", 1, "bound x", "xx-7", "boxed"));
  }

  @Test
  void aLambdaMayCaptureItsHolder() {
    Box holder = new Box(null);
    holder.value = (Step) input -> holder;
    assertCopies(holder, copy -> assertThat(((Step) copy.value).apply("")).isSameAs(copy));
  }

  @Test
  void manyLambdasOfOneClassKeepWhatEachCaptured() {
    List<Step> steps = new ArrayList<>();
    for (int i = 0; i < 100; i++) {
      steps.add(capturing(i % 7 == 0 ? null : "-" + i, i));
    }
    assertCopies(
        steps,
        copy ->
            assertThat(copy.stream().map(step -> step.apply("x")))
                .containsExactlyElementsOf(steps.stream().map(step -> step.apply("x")).toList()));
  }

  @Test
  void aLambdaThatWasReadCanBeWrittenBesideItsOriginal() {
    Step original = capturing("-", 1);
    Sheaf sheaf = Sheaf.builder().allow("java.lang.invoke.SerializedLambda").build();
    Step read = (Step) sheaf.deserialize(sheaf.serialize(capturing("+", 2)), Object.class);
    assertCopies(
        List.of(original, read, original),
        copy -> {
          assertThat(copy.stream().map(step -> step.apply("x")))
              .containsExactly("x-1", "x+2", "x-1");
          assertThat(copy.get(2)).isSameAs(copy.get(0));
        });
  }

  @Test
  void aLambdaMayCaptureTheListThatHoldsIt() {
    List<Step> steps = new ArrayList<>();
    Step inner = input -> steps;
    steps.add(input -> inner.apply(input));
    assertCopies(steps, copy -> assertThat(copy.get(0).apply("")).isSameAs(copy));
  }

  static class Handler implements InvocationHandler, Serializable {
    Object answer;

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      return answer;
    }
  }

  private static Supplier<?> proxy(Handler handler) {
    Class<?>[] interfaces = {Supplier.class, Step.class};
    return (Supplier<?>) Proxy.newProxyInstance(Step.class.getClassLoader(), interfaces, handler);
  }

  @Test
  void aProxyKeepsItsInterfacesAndAnswers() {
    Handler handler = new Handler();
    handler.answer = "answer";
    assertCopies(
        proxy(handler),
        copy -> {
          assertThat(copy.getClass().getInterfaces()).containsExactly(Supplier.class, Step.class);
          assertThat(copy.get()).isEqualTo("answer");
        });
  }

  @Test
  void aHandlerMayPointToItsProxy() {
    Handler handler = new Handler();
    Supplier<?> proxy = proxy(handler);
    handler.answer = proxy;
    assertCopies(proxy, copy -> assertThat(copy.get() == copy).isTrue());
  }
}
