package redgreen;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.testng.ITestNGListener;
import org.testng.ITestResult;
import org.testng.TestListenerAdapter;
import org.testng.TestNG;
import org.testng.annotations.Test;
import org.testng.xml.XmlClass;
import org.testng.xml.XmlInclude;
import org.testng.xml.XmlSuite;
import org.testng.xml.XmlTest;

/** TestNG. */
final class TestNg implements Framework {
  @Override
  public void run(List<Class<?>> classes, Request request, Events events) {
    XmlSuite suite = new XmlSuite();
    XmlTest test = new XmlTest(suite);
    test.setName("redgreen");
    request.all("includedTags").forEach(test::addIncludedGroup);
    request.all("excludedTags").forEach(test::addExcludedGroup);
    for (Class<?> type : classes) {
      List<String> methods = request.methodsOf(type.getName());
      if (methods == null) continue;
      XmlClass entry = new XmlClass(type);
      if (!hasDependentTests(type)) {
        for (String method : methods) entry.getIncludedMethods().add(new XmlInclude(method));
      }
      test.getXmlClasses().add(entry);
    }
    TestNG testNg = new TestNG(false);
    testNg.setVerbose(0);
    testNg.setXmlSuites(Collections.singletonList(suite));
    testNg.addListener((ITestNGListener) new Listener(events));
    testNg.run();
  }

  /** TestNG refuses to run a test without those that it depends on. */
  private static boolean hasDependentTests(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .map(method -> method.getAnnotation(Test.class))
        .anyMatch(t -> t != null && t.dependsOnMethods().length + t.dependsOnGroups().length > 0);
  }

  private static final class Listener extends TestListenerAdapter {
    private final Events events;
    private final Map<ITestResult, String> ids = new IdentityHashMap<>();
    private final Map<String, Integer> turns = new HashMap<>();
    /** By class, why its set-up failed. TestNG calls the tests that this stops skipped. */
    private final Map<Class<?>, Throwable> setUpFailures = new HashMap<>();

    Listener(Events events) {
      this.events = events;
    }

    @Override
    public synchronized void onTestStart(ITestResult test) {
      if (ids.containsKey(test)) return;
      String type = test.getTestClass().getRealClass().getName();
      String method = test.getMethod().getMethodName();
      String parameters =
          Arrays.stream(test.getMethod().getConstructorOrMethod().getParameterTypes())
              .map(Class::getName)
              .collect(Collectors.joining(", "));
      String name = type + " " + method + " " + parameters;
      int turn = turns.merge(name, 1, Integer::sum);
      ids.put(test, name + turn);
      String row = test.getParameters().length > 0 ? "[" + turn + "]" : "";
      String label = row + Arrays.deepToString(test.getParameters());
      events.started(ids.get(test), type, method, parameters, row, label);
    }

    @Override
    public void onTestSuccess(ITestResult test) {
      finish(test, "passed", null);
    }

    @Override
    public void onTestFailure(ITestResult test) {
      finish(test, "failed", test.getThrowable());
    }

    @Override
    public void onTestFailedButWithinSuccessPercentage(ITestResult test) {
      finish(test, "flaky", test.getThrowable());
    }

    @Override
    public synchronized void onTestSkipped(ITestResult test) {
      Throwable cause = setUpFailures.get(test.getTestClass().getRealClass());
      if (cause == null) finish(test, "skipped", test.getThrowable());
      else finish(test, "failed", cause);
    }

    @Override
    public synchronized void onConfigurationFailure(ITestResult hook) {
      Class<?> type = hook.getTestClass().getRealClass();
      boolean isSetUp =
          hook.getMethod().isBeforeMethodConfiguration()
              || hook.getMethod().isBeforeClassConfiguration();
      if (isSetUp) setUpFailures.put(type, hook.getThrowable());
      else events.broke(type.getSimpleName(), hook.getThrowable());
    }

    private synchronized void finish(ITestResult test, String status, Throwable thrown) {
      onTestStart(test);
      events.finished(ids.get(test), status, thrown);
    }
  }
}
