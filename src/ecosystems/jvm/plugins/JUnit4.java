package redgreen;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.Description;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

/** JUnit 4, which also runs the tests of JUnit 3. */
final class JUnit4 implements Framework {
  /** A suite can hold a class that is also asked for by itself. */
  private final Set<Description> done = new HashSet<>();

  @Override
  public void run(List<Class<?>> classes, Request request, Events events) {
    for (Class<?> type : classes) {
      if (!holdsTests(type)) continue;
      Runner runner = org.junit.runner.Request.aClass(type).getRunner();
      try {
        new Wanted(request).apply(runner);
      } catch (NoTestsRemainException none) {
        continue;
      }
      RunNotifier notifier = new RunNotifier();
      notifier.addListener(new Listener(request, events, runner.getDescription()));
      runner.run(notifier);
    }
  }

  private static boolean holdsTests(Class<?> type) {
    return type.isAnnotationPresent(RunWith.class)
        || junit.framework.Test.class.isAssignableFrom(type)
        || Arrays.stream(type.getMethods()).anyMatch(each -> each.isAnnotationPresent(Test.class));
  }

  /** Without the row that a runner may have put after it. */
  private static String methodOf(Description test) {
    return String.valueOf(test.getMethodName()).replaceFirst("(?s)^(\\w+)\\(.*|\\[.*", "$1");
  }

  private final class Wanted extends Filter {
    private final Request request;

    Wanted(Request request) {
      this.request = request;
    }

    @Override
    public boolean shouldRun(Description node) {
      if (node.isSuite()) return node.getChildren().stream().anyMatch(this::shouldRun);
      List<String> included = request.all("includedTags");
      return !done.contains(node)
          && request.wants(node.getClassName(), methodOf(node))
          && (included.isEmpty() || isIn(node, included))
          && !isIn(node, request.all("excludedTags"));
    }

    private boolean isIn(Description test, List<String> categories) {
      if (categories.isEmpty()) return false;
      List<Annotation> all = new ArrayList<>(test.getAnnotations());
      Class<?> type = test.getTestClass();
      if (type != null) all.addAll(Arrays.asList(type.getAnnotations()));
      return all.stream()
          .filter(each -> each instanceof Category)
          .flatMap(each -> Arrays.stream(((Category) each).value()))
          .anyMatch(category -> categories.contains(category.getName()));
    }

    @Override
    public String describe() {
      return "the tests that redgreen asks for";
    }
  }

  private final class Listener extends RunListener {
    private final Request request;
    private final Events events;
    private final Description root;
    private final Map<Description, Failure> failures = new HashMap<>();
    private final Map<Description, String> running = new HashMap<>();

    Listener(Request request, Events events, Description root) {
      this.request = request;
      this.events = events;
      this.root = root;
    }

    @Override
    public void testStarted(Description test) {
      done.add(test);
      running.put(test, "passed");
      String method = methodOf(test);
      String row = String.valueOf(test.getMethodName()).substring(method.length());
      events.started(test, test.getClassName(), method, null, row, row);
    }

    @Override
    public void testFinished(Description test) {
      Failure failure = failures.remove(test);
      events.finished(test, running.remove(test), failure == null ? null : failure.getException());
    }

    @Override
    public void testFailure(Failure failure) {
      if (!record(failure, "failed")) events.broke(root.getDisplayName(), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
      record(failure, "skipped");
    }

    @Override
    public void testIgnored(Description test) {
      record(new Failure(test, null), "skipped");
    }

    /** Says whether any test takes the result. Those that never started share their class's. */
    private boolean record(Failure failure, String status) {
      Description node = failure.getDescription();
      if (running.containsKey(node)) {
        if (methodOf(node).equals("initializationError")) return recordForClass(failure);
        failures.putIfAbsent(node, failure);
        running.put(node, status);
        return true;
      }
      if (node.getMethodName() != null && !done.contains(node)) {
        report(node, failure, status);
        return true;
      }
      boolean found = false;
      for (Description child : node.getChildren()) {
        found |= record(new Failure(child, failure.getException()), status);
      }
      return found;
    }

    /** JUnit could not even list the class's tests, as when the code that makes its rows throws. */
    private boolean recordForClass(Failure failure) {
      Description node = failure.getDescription();
      running.put(node, "skipped");
      List<String> methods = request.methodsOf(node.getClassName());
      if (methods == null || node.getTestClass() == null) return false;
      for (String method : methods) {
        report(Description.createTestDescription(node.getTestClass(), method), failure, "failed");
      }
      return !methods.isEmpty();
    }

    private void report(Description test, Failure failure, String status) {
      testStarted(test);
      running.put(test, status);
      failures.put(test, failure);
      testFinished(test);
    }
  }
}
