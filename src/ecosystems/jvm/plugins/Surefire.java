package redgreen;

import java.io.File;
import java.io.FileInputStream;
import java.io.InputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.cli.CommandLineUtils;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;

/** The JVM that Surefire's settings would start for the tests of a module that has been built. */
final class Surefire {
  private static final String PLATFORM = "org.junit.platform:junit-platform-";
  private static final String JUPITER = "org.junit.jupiter:junit-jupiter-";

  private final MavenSession session;
  private final MavenProject project;
  private final RepositorySystem repositories;
  private final ToolchainManager toolchains;
  private final Plugin plugin;
  private final Xpp3Dom settings;
  /** What the tests depend on, by group and name. */
  private final Map<String, Artifact> artifacts;

  Surefire(
      MavenSession session,
      MavenProject project,
      RepositorySystem repositories,
      ToolchainManager toolchains) {
    this.session = session;
    this.project = project;
    this.repositories = repositories;
    this.toolchains = toolchains;
    Plugin declared = project.getPlugin("org.apache.maven.plugins:maven-surefire-plugin");
    plugin = declared == null ? new Plugin() : declared;
    PluginExecution execution = plugin.getExecutionsAsMap().get("default-test");
    Object found = execution == null ? plugin.getConfiguration() : execution.getConfiguration();
    settings = found == null ? new Xpp3Dom("configuration") : (Xpp3Dom) found;
    // Maven shows only the scopes that the last plug-in asked for.
    project.setArtifactFilter(artifact -> true);
    artifacts = project.getArtifactMap();
  }

  String describe() throws Exception {
    String folder = setting("workingDirectory", "basedir", ".");
    return Json.object(
        "units", Arrays.asList(project.getBasedir()),
        "java", java(),
        "args", arguments(),
        "env", table("environmentVariables"),
        "cwd", inModule(folder),
        "classpath", classpath(),
        "testClasses", Arrays.asList(project.getBuild().getTestOutputDirectory()),
        "framework", framework(),
        "includedTags", items("groups", "groups"),
        "excludedTags", items("excludedGroups", "excludedGroups"),
        "forksPerClass", setting("reuseForks", "reuseForks", "true").equals("false"));
  }

  private String framework() {
    if (artifacts.containsKey(PLATFORM + "commons")) return "JUnitPlatform";
    return artifacts.containsKey("org.testng:testng") ? "TestNg" : "JUnit4";
  }

  private String java() {
    Toolchain toolchain = toolchains.getToolchainFromBuildContext("jdk", session);
    String own = new File(System.getProperty("java.home"), "bin/java").getPath();
    return setting("jvm", "jvm", toolchain == null ? own : toolchain.findTool("java"));
  }

  private List<String> arguments() throws Exception {
    List<String> all = new ArrayList<>();
    if (setting("enableAssertions", "enableAssertions", "true").equals("true")) all.add("-ea");
    String line = setting("argLine", "argLine", "").replaceAll("\\s", " ");
    all.addAll(Arrays.asList(CommandLineUtils.translateCommandline(line)));
    systemProperties().forEach((name, value) -> all.add("-D" + name + "=" + value));
    return all;
  }

  private Properties systemProperties() throws Exception {
    Properties all = new Properties();
    all.put("basedir", project.getBasedir().getPath());
    all.put("localRepository", session.getLocalRepository().getBasedir());
    all.load(new StringReader(table("properties").getOrDefault("configurationParameters", "")));
    File file = inModule(setting("systemPropertiesFile", "surefire.systemPropertiesFile", ""));
    if (file.isFile()) {
      try (InputStream stream = new FileInputStream(file)) {
        all.load(stream);
      }
    }
    all.putAll(table("systemProperties"));
    all.putAll(table("systemPropertyVariables"));
    all.putAll(session.getUserProperties());
    all.remove("maven.ext.class.path");
    all.remove("org.slf4j.simpleLogger.defaultLogLevel");
    all.remove("redgreen.exchange");
    return all;
  }

  private List<String> classpath() throws Exception {
    List<String> all = new ArrayList<>(project.getTestClasspathElements());
    for (String name : items("classpathDependencyExcludes", "maven.test.dependency.excludes")) {
      if (artifacts.containsKey(name)) all.remove(artifacts.get(name).getFile().getPath());
    }
    for (String path : items("additionalClasspathElements", "maven.test.additionalClasspath")) {
      all.add(inModule(path).getPath());
    }
    if (!framework().equals("JUnitPlatform")) return all;

    // Surefire brings the parts of JUnit that a project need not declare.
    Map<String, String> versions = new LinkedHashMap<>();
    for (Dependency each : plugin.getDependencies()) {
      if (!each.getArtifactId().endsWith("-engine")) continue;
      versions.put(each.getGroupId() + ":" + each.getArtifactId(), each.getVersion());
    }
    versions.put(PLATFORM + "engine", artifacts.get(PLATFORM + "commons").getVersion());
    versions.put(PLATFORM + "launcher", artifacts.get(PLATFORM + "commons").getVersion());
    if (artifacts.containsKey(JUPITER + "api")) {
      versions.put(JUPITER + "engine", artifacts.get(JUPITER + "api").getVersion());
    }
    versions.keySet().removeAll(artifacts.keySet());
    for (String name : versions.keySet()) all.add(jarOf(name + ":" + versions.get(name)));
    return all;
  }

  private String jarOf(String coordinates) throws Exception {
    ArtifactRequest request =
        new ArtifactRequest(
            new DefaultArtifact(coordinates), project.getRemoteProjectRepositories(), null);
    return repositories
        .resolveArtifact(session.getRepositorySession(), request)
        .getArtifact()
        .getFile()
        .getPath();
  }

  private File inModule(String path) {
    return project.getBasedir().toPath().resolve(path).normalize().toFile();
  }

  /** The pom's setting outranks the property that stands for it. */
  private String setting(String name, String property, String otherwise) {
    Xpp3Dom node = settings.getChild(name);
    String value = node == null ? null : node.getValue();
    if (value == null) value = properties().getProperty(property);
    return value == null || expanded(value).isEmpty() ? otherwise : expanded(value);
  }

  /** A list, written as elements or with commas. */
  private List<String> items(String name, String property) {
    List<String> all = new ArrayList<>(Arrays.asList(setting(name, property, "").split(",")));
    for (Xpp3Dom child : childrenOf(name)) all.add(expanded(child.getValue()));
    return all.stream().map(String::trim).filter(x -> !x.isEmpty()).collect(Collectors.toList());
  }

  /** A map, written as elements of any name or as pairs of a name and a value. */
  private Map<String, String> table(String name) {
    Map<String, String> all = new LinkedHashMap<>();
    for (Xpp3Dom child : childrenOf(name)) {
      Xpp3Dom key = child.getChild("name");
      Xpp3Dom value = key == null ? child : child.getChild("value");
      if (value == null) continue;
      all.put(key == null ? child.getName() : key.getValue(), expanded(value.getValue()));
    }
    return all;
  }

  private Xpp3Dom[] childrenOf(String name) {
    return settings.getChild(name) == null ? new Xpp3Dom[0] : settings.getChild(name).getChildren();
  }

  private Properties properties() {
    Properties all = new Properties();
    all.put("settings.localRepository", session.getLocalRepository().getBasedir());
    all.put("surefire.forkNumber", "1");
    all.putAll(project.getProperties());
    all.putAll(session.getUserProperties());
    return all;
  }

  /** Fills in the properties that plug-ins set during the build. An unset one leaves nothing. */
  private String expanded(String text) {
    String result = text == null ? "" : text;
    Properties known = properties();
    for (String name : known.stringPropertyNames()) {
      String value = known.getProperty(name);
      result = result.replace("${" + name + "}", value).replace("@{" + name + "}", value);
    }
    return result.replaceAll("[$@]\\{[^}]*\\}", "").trim();
  }
}
