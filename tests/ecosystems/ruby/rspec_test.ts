import { assertEquals } from "@std/assert";
import { finish, Project, statuses, verdicts } from "../../support/project.ts";
import { snapshotOf } from "../../support/snapshot.ts";
import { testWith } from "../../support/toolchains.ts";
import { runnerContract } from "../contract.ts";

runnerContract({ runner: "rspec", needs: ["rspec"] });

testWith("rspec")(
  "RSpec's shared groups, one-liners, hooks and files that do not load",
  async () => {
    const shared = (more: string) =>
      `RSpec.shared_examples "a shop" do
  it("is there") { expect(Shop).to be_a(Module) }${more}
end`;
    const old = (value: string) =>
      `RSpec.describe Shop, ".fixed?" do
  subject { Shop.fixed? == wanted }
  it_behaves_like "a shop"
  context "inner" do
    let(:wanted) { ${value} }
    it { is_expected.to be true }
  end
  it("untouched") {}
end`;
    await using project = await Project.create({
      ".rspec": "--require spec_helper --fail-fast",
      "lib/shop.rb":
        "module Shop\n  def self.fixed? = false\n  def self.net(a) = a\n  def self.dump = 1.to_json\nend\n",
      "spec/spec_helper.rb": 'require "shop"\nrequire_relative "support/shared"\n',
      "spec/support/shared.rb": shared(""),
      "spec/old_spec.rb": old("false"),
    }, {
      "lib/shop.rb":
        'require "json"\nmodule Shop\n  def self.fixed? = true\n  def self.net(a, b = 0) = a\n  def self.dump = 1.to_json\n  def self.open? = true\nend\n',
      "lib/till.rb": "class Till; end\n",
      "spec/support/shared.rb": shared('\n  it("is fixed") { expect(Shop.fixed?).to be true }'),
      "spec/old_spec.rb": old("true"),
      "spec/new_spec.rb": `require "till"
RSpec.describe(Till) { it("exists") {} }
RSpec.describe "shop" do
  it("uses a till") { Till.new }
  it("takes more") { Shop.net(1, 2) }
  it("has a predicate") { expect(Shop).to be_open }
  it("needs its own require") { Shop.dump }
  it("pends") { pending; raise }
  context "set up once" do
    before(:context) { expect(Shop.fixed?).to be true }
    it("follows") {}
  end
end`,
    });
    assertEquals(verdicts(await project.check()), {
      "Till › exists": "needs-build",
      "shop › uses a till": "needs-build",
      "shop › takes more": "needs-build",
      "shop › has a predicate": "needs-build",
      "shop › needs its own require": "caught/exception",
      "shop › pends": "did-not-run",
      "shop › set up once › follows": "caught/assertion",
      "Shop.fixed? › behaves like a shop › is there": "not-caught",
      "Shop.fixed? › behaves like a shop › is fixed": "caught/assertion",
      "Shop.fixed? › inner › it { is_expected.to be true }": "caught/assertion",
    });
    await project.commit({ ".rspec": "--require spec_helper --exclude-pattern spec/new_spec.rb" });
    assertEquals(statuses(await project.check())["shop › takes more"], "dropped/deselected");
  },
);

testWith("rspec", "bundler")(
  "a gem that the Gemfile names by its path is the workspace's",
  async () => {
    await using project = await Project.create({
      ".gitignore": "Gemfile.lock\n",
      "Gemfile": 'gem "rspec"\ngem "net", path: "net"\n',
      "net/net.gemspec":
        'Gem::Specification.new("net", "1") { |s| s.summary = "net"; s.author = "a" }',
      "net/lib/net_price.rb": "def prices = [-1, 0]\nNET = prices[0]\n",
    }, {
      "net/lib/net_price.rb": "def prices = [-1, 0]\nNET = prices[1]\n",
      "spec/net_spec.rb":
        'require "net_price"\nRSpec.describe("net") { it("floor") { expect(NET).to eq 0 } }',
    });
    assertEquals((await finish(project.spawn(["bundle", "install", "--local"]))).code, 0);
    const before = await snapshotOf(project.root);
    const env = { BUNDLE_GEMFILE: project.path("Gemfile") };
    const report = JSON.parse(
      (await finish(project.start(["--format", "json", "--hunks", "--mutate"], { env }))).stdout,
    );
    assertEquals(verdicts(report), { "net › floor": "caught/assertion" });
    assertEquals(report.hunks.map(({ status }) => status), ["guarded"]);
    assertEquals(await snapshotOf(project.root), before);
    const outside = await project.check({ runnerArgs: ["-I", project.path("net/lib")] });
    assertEquals(verdicts(outside), { "net › floor": "did-not-run" });
  },
);
