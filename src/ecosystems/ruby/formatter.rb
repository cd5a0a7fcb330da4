# Picks and reports RSpec's examples. It lies beside plan.tsv and events.jsonl: see results.ts.
# It requires nothing, as that would hide a `require` that the code under test lacks.
module Redgreen
  LOG = File.open(File.join(__dir__, "events.jsonl"), "a:UTF-8").tap { |log| log.sync = true }
  PLAN = File.readlines(File.join(__dir__, "plan.tsv"), chomp: true, encoding: "UTF-8")
    .map { |line| line.split("\t") }.group_by(&:first)
  EXAMPLES = {}.compare_by_identity #: Hash[RSpec::Core::Example, Hash[Symbol, untyped]]
  TURNS = Hash.new(0) #: Hash[[String, Array[Integer]], Integer]
  PROCESS = Process.pid

  class << self
    #: (String, Hash[Symbol, untyped]) -> void
    def emit(event, fields)
      LOG.write("#{json(fields.merge(event: event))}\n") if Process.pid == PROCESS
    end

    #: (untyped) -> String
    def json(value)
      case value
      when Hash then "{#{value.compact.map { |key, each| "#{json(key)}:#{json(each)}" }.join(",")}}"
      when Array then "[#{value.map { |each| json(each) }.join(",")}]"
      when Numeric then value.to_s
      else
        text = value.to_s.dup.force_encoding("UTF-8").scrub
        "\"#{text.gsub(/["\\\x00-\x1f]/) { |mark| format("\\u%04x", mark.ord) }}\""
      end
    end

    #: (Exception) -> Hash[Symbol, untyped]
    def describe_error(error)
      error = error.all_exceptions.first while error.respond_to?(:all_exceptions)
      { type: error.class.name.to_s, message: error.message.to_s[0, 8000], backtrace: (error.backtrace || []).first(200) }
    end

    #: (RSpec::Core::Example) -> void
    def register(example)
      groups = example.example_group.parent_groups.reverse
      file = groups.first.metadata[:absolute_file_path]
      return unless PLAN.key?(file)

      lines = caller_locations.select { |frame| frame.absolute_path == file }.map(&:lineno)
      # RSpec names a one-liner only once it has run, and by how it went.
      own = example.metadata[:description].to_s
      own = text_of(*example.metadata.values_at(:absolute_file_path, :line_number)) if own.empty?
      titles = groups.map(&:description).reject(&:empty?) << own
      handle = "#{lines.join(",")}##{TURNS[[file, lines]] += 1}"
      EXAMPLES[example] = { id: EXAMPLES.size, file: file, titles: titles, lines: lines, handle: handle }
    end

    #: (String, Integer) -> String
    def text_of(file, line)
      File.file?(file) ? File.readlines(file, encoding: "UTF-8")[line - 1].to_s.scrub.strip : ""
    end

    #: (Hash[Symbol, untyped]?) -> bool
    def planned?(facts)
      !facts.nil? && PLAN[facts[:file]].any? do |_, first, last|
        next first.nil? || first == facts[:handle] unless last

        facts[:lines].any? { |line| line.between?(first.to_i, last.to_i) }
      end
    end
  end

  module Example
    #: (*untyped) -> void
    def initialize(*)
      super
      Redgreen.register(self)
    end
  end

  # It comes after the project's own filters, so what those leave out stays out.
  module FilterManager
    #: (Array[RSpec::Core::Example]) -> Array[RSpec::Core::Example]
    def prune(examples)
      super.select { |example| Redgreen.planned?(EXAMPLES[example]) }.each do |example|
        Redgreen.emit("example", EXAMPLES[example]) unless example.metadata[:redgreen_listed]
        example.metadata[:redgreen_listed] = true
      end
    end
  end

  module Reporter
    #: (Exception, String) -> void
    def notify_non_example_exception(error, _context)
      Redgreen.emit("error", raised: Redgreen.describe_error(error))
      super
    end
  end

  class Formatter
    RSpec::Core::Formatters.register self, :example_started, :example_finished, :close

    #: (IO) -> void
    def initialize(_output); end

    #: (RSpec::Core::Notifications::ExampleNotification) -> void
    def example_started(notification)
      Redgreen.emit("status", id: EXAMPLES.dig(notification.example, :id), status: "started")
    end

    #: (RSpec::Core::Notifications::ExampleNotification) -> void
    def example_finished(notification)
      example = notification.example
      result = example.execution_result
      raised = result.exception && Redgreen.describe_error(result.exception)
      Redgreen.emit("status", id: EXAMPLES.dig(example, :id), status: status_of(example), raised: raised,
        ms: (result.run_time * 1000).round)
    end

    #: (untyped) -> void
    def close(_notification)
      Redgreen.emit("end", loaded: $LOADED_FEATURES.select { |path| File.absolute_path?(path) })
    end

    private

    #: (RSpec::Core::Example) -> String
    def status_of(example)
      result = example.execution_result
      return "xpassed" if result.pending_fixed?
      return result.pending_exception ? "xfailed" : "skipped" if result.status == :pending

      # As the gem rspec-retry counts them.
      result.status == :passed && example.metadata[:retry_attempts].to_i > 0 ? "flaky" : result.status.to_s
    end
  end

  RSpec::Core::Example.prepend(Example)
  RSpec::Core::FilterManager.prepend(FilterManager)
  RSpec::Core::Reporter.prepend(Reporter)
  # A helper that `.rspec` requires has failed before this file was loaded.
  emit("begin", tools: { rspec: RSpec::Core::Version::STRING, ruby: RUBY_VERSION }) unless RSpec.world.wants_to_quit
end
