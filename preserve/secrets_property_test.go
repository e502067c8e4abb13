package preserve

import (
	"fmt"
	"html"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A passwordSyntax is one way to write a host and a password into a string.
type passwordSyntax struct {
	// key is the string's key in its Secret.
	key string
	// text has $host and $password. What is in b64(...) is put in base64.
	text string
	// escape is what a template does to a password that may have symbols. It is nil if there is no need.
	escape func(password string) string
}

func escapeWith(oldAndNew ...string) func(string) string {
	return strings.NewReplacer(oldAndNew...).Replace
}

func quoteWith(quote string, escape func(string) string) func(string) string {
	return func(password string) string { return quote + escape(password) + quote }
}

var (
	doubleEachQuote = escapeWith(`'`, `''`)
	escapeForShell  = escapeWith(`'`, `'\''`)
	escapeForString = escapeWith(`\`, `\\`, `"`, `\"`)
)

var passwordSyntaxes = map[string]passwordSyntax{
	"URL":           {"url", "postgres://orders:$password@$host:5432/orders?sslmode=require", url.QueryEscape},
	"URLWithNoUser": {"url", "redis://:$password@$host:6379/0", url.QueryEscape},
	"JDBC":          {"jdbc", "jdbc:postgresql://$host:5432/orders?user=orders&password=$password&ssl=true", url.QueryEscape},
	"ADO":           {"connection", "Server=$host;Database=orders;User Id=orders;Password=$password;Encrypt=True", quoteWith(`'`, doubleEachQuote)},
	"ODBC":          {"connection", "Driver={ODBC Driver 18};Server=$host;Uid=orders;Pwd={$password};", nil},
	"Libpq":         {"dsn", "host=$host user=orders password=$password dbname=orders", quoteWith(`'`, escapeWith(`\`, `\\`, `'`, `\'`))},
	"MySQLDSN":      {"dsn", "orders:$password@tcp($host:3306)/orders?parseTime=true", nil},
	"INI":           {"my.cnf", "[client]\nhost = $host\nuser = orders\npassword = $password\nport = 3306\n", quoteWith(`"`, escapeForString)},
	"Env":           {".env", "DB_HOST=$host\nDB_USER=orders\nDB_PASSWORD=$password\nDB_POOL=5\n", nil},
	"ShellExport":   {"env.sh", "export PGHOST=$host\nexport PGPASSWORD='$password'\n", escapeForShell},
	"JSON":          {"config.json", `{"db":{"host":"$host","user":"orders","password":"$password"},"pool":5}`, jsonEscape},
	"IndentedJSON":  {"config.json", "{\n  \"password\": \"$password\",\n  \"host\": \"$host\"\n}\n", jsonEscape},
	"YAML":          {"config.yaml", "db:\n  host: $host\n  user: orders\n  password: $password\npool: 5\n", quoteWith(`'`, doubleEachQuote)},
	"QuotedYAML":    {"config.yaml", "db: {host: $host, password: \"$password\"}\n", escapeForString},
	"TOML":          {"config.toml", "[database]\nhost = \"$host\"\nuser = \"orders\"\npassword = \"$password\"\n", escapeForString},
	"XMLElement":    {"settings.xml", "<server>\n  <host>$host</host>\n  <username>orders</username>\n  <password>$password</password>\n</server>\n", html.EscapeString},
	"XMLAttribute":  {"context.xml", `<Resource host="$host" username="orders" password="$password"/>`, html.EscapeString},
	"SQL":           {"init.sql", "CREATE ROLE orders LOGIN PASSWORD '$password';\nCOMMENT ON ROLE orders IS 'for $host';\n", doubleEachQuote},
	"MySQLGrant":    {"init.sql", "CREATE USER 'orders'@'%' IDENTIFIED BY '$password';\nSET GLOBAL report_host = '$host';\n", escapeWith(`\`, `\\`, `'`, `\'`)},
	"Pgpass":        {".pgpass", "$host:5432:orders:orders:$password\n", escapeWith(`\`, `\\`, `:`, `\:`)},
	"Netrc":         {".netrc", "machine $host login orders password $password\n", quoteWith(`"`, escapeForString)},
	"RedisConf":     {"redis.conf", "replicaof $host 6379\nrequirepass $password\nappendonly yes\n", quoteWith(`"`, escapeForString)},
	"Properties":    {"application.properties", "db.host=$host\ndb.username=orders\ndb.password=$password\n", escapeWith(`\`, `\\`)},
	"HCL":           {"db.hcl", "database \"main\" {\n  host     = \"$host\"\n  password = \"$password\"\n}\n", escapeForString},
	"CommandLine":   {"run.sh", "mysqldump --host=$host --user=orders --password=$password orders\n", quoteWith(`'`, escapeForShell)},
	"DockerAuth":    {".dockerconfigjson", `{"auths":{"$host":{"auth":"b64(orders:$password)"}}}`, nil},

	// As Windows saves them.
	"WindowsINI":    {"my.cnf", "\ufeff[client]\r\nhost = $host\r\npassword = $password\r\n", quoteWith(`"`, escapeForString)},
	"WindowsEnv":    {".env", "\ufeffDB_PASSWORD=$password\r\nDB_HOST=$host\r\n", nil},
	"WindowsYAML":   {"config.yaml", "\ufeffdb:\r\n  host: $host\r\n  password: $password\r\n", quoteWith(`'`, doubleEachQuote)},
	"WindowsPgpass": {".pgpass", "$host:5432:orders:orders:$password\r\n", escapeWith(`\`, `\\`, `:`, `\:`)},
}

// A passwordPlace says how a template renders its one password.
type passwordPlace struct {
	passwordSyntax

	symbols bool
	// ownKey is true if the Secret also has the password under the key "password".
	ownKey bool
}

func (p passwordPlace) spell(host, password string) string {
	if p.symbols && p.escape != nil {
		password = p.escape(password)
	}
	fill := strings.NewReplacer("$host", host, "$password", password).Replace
	before, rest, encoded := strings.Cut(p.text, "b64(")
	if !encoded {
		return fill(p.text)
	}
	inside, after, _ := strings.Cut(rest, ")")
	return fill(before) + b64(fill(inside)) + fill(after)
}

func (p passwordPlace) render(host, password string) manifests {
	data := object{p.key: p.spell(host, password)}
	if p.ownKey {
		data["password"] = password
	}
	return oneSecret(data)
}

// A passwordChange is what happens to a template after its password has settled.
type passwordChange struct {
	name, host string
	// blank is rendered for the password if isBlank is true.
	isBlank bool
	blank   string
}

const firstHost = "blue.example.org"

var passwordChanges = []passwordChange{
	{name: "Edit", host: "green.example.org"},
	{name: "Empty", host: firstHost, isBlank: true},
	{name: "NoValue", host: firstHost, isBlank: true, blank: "<no value>"},
	{name: "EditAndEmpty", host: "green.example.org", isBlank: true},
}

// play checks that the live password survives a change, and reports whether the change waits.
func (p passwordPlace) play(t *testing.T, change passwordChange) (waits bool) {
	t.Helper()
	s := newStory(t)
	alphabet := alphanumeric
	if p.symbols {
		alphabet = withSymbols
	}
	s.edit(func() manifests { return p.render(firstHost, s.drawFrom(alphabet)) })
	s.reconcile()
	live := s.drawn[0]
	whole, edited := p.spell(firstHost, live), p.spell(change.host, live)
	if p.ownKey {
		s.mustStay("secret", "password")
	}
	s.always(func() {
		if got := s.data("secret", p.key); got != whole && got != edited {
			s.fatalf("got %q, want %q or else the live string", got, edited)
		}
	})
	s.settle()

	s.edit(func() manifests {
		if change.isBlank {
			return p.render(change.host, change.blank)
		}
		return p.render(change.host, s.drawFrom(alphabet))
	})
	s.settle()
	waits = s.waiting()
	if !waits {
		s.wantData("secret", p.key, edited)
	}

	// The invariants also hold when the password is rendered again.
	s.template = func() manifests { return p.render(change.host, s.drawFrom(alphabet)) }
	s.settle()
	return waits
}

func TestPasswordSurvivesInEverySyntax(t *testing.T) {
	const seeds = 2
	allRuns, allWaits := 0, 0
	for _, name := range slices.Sorted(maps.Keys(passwordSyntaxes)) {
		syntax := passwordSyntaxes[name]
		places := map[string]passwordPlace{
			"Alone":             {passwordSyntax: syntax},
			"AloneWithSymbols":  {passwordSyntax: syntax, symbols: true},
			"OwnKey":            {passwordSyntax: syntax, ownKey: true},
			"OwnKeyWithSymbols": {passwordSyntax: syntax, ownKey: true, symbols: true},
		}
		runs, waits := 0, map[string]int{}
		for placeName, place := range places {
			for _, change := range passwordChanges {
				for seed := range seeds {
					t.Run(fmt.Sprintf("%s/%s/%s/%d", name, placeName, change.name, seed), func(t *testing.T) {
						runs++
						if place.play(t, change) {
							waits[placeName+"/"+change.name]++
							allWaits++
						}
					})
				}
			}
		}
		allRuns += runs
		if runs > 0 {
			t.Logf("%s: of %d runs, these wait: %v", name, runs, waits)
		}
	}
	t.Logf("%d of %d runs wait", allWaits, allRuns)
	if allWaits*10 >= allRuns && allWaits > 0 {
		t.Error("want fewer than one in ten to wait")
	}
}

// A userFile is one way to write several users and their passwords into a file.
type userFile struct {
	key string
	// entry has $user and $password. The entries stand between head and tail, with separator between them.
	head, entry, separator, tail string
	// hashed is true if the file has bcrypt hashes, of passwords that another file has.
	hashed bool
}

var userFiles = map[string]userFile{
	"INISections": {key: "users.ini", entry: "[$user]\npassword = $password\nrole = reader\n", separator: "\n"},
	"Env":         {key: ".env", head: "LOG_LEVEL=info\n", entry: "$user_PASSWORD=$password\n"},
	"YAMLList":    {key: "users.yaml", head: "users:\n", entry: "- name: $user\n  password: $password\n"},
	// toYaml sorts the keys, which puts a password before its user.
	"SortedYAMLList": {key: "users.yaml", head: "users:\n", entry: "- password: $password\n  username: $user\n"},
	"YAMLMap":        {key: "users.yaml", head: "users:\n", entry: "  $user:\n    password: $password\n"},
	"JSON":           {key: "users.json", head: `{"users":[`, entry: `{"name":"$user","password":"$password"}`, separator: ",", tail: "]}"},
	"Pgpass":         {key: ".pgpass", entry: "db:5432:orders:$user:$password\n"},
	"Netrc":          {key: ".netrc", entry: "machine example.org login $user password $password\n"},
	"SQL":            {key: "init.sql", entry: "CREATE USER $user WITH PASSWORD '$password';\n"},
	"PgBouncer":      {key: "userlist.txt", entry: "\"$user\" \"$password\"\n"},
	"XML":            {key: "users.xml", head: "<users>\n", entry: "  <user username=\"$user\" password=\"$password\"/>\n", tail: "</users>\n"},
	"Htpasswd":       {key: "auth", entry: "$user:$password\n", hashed: true},
}

var allUsers = []string{"ann", "bob", "carol", "dave", "erin", "frank"}

func (f userFile) render(s *story, users []string) manifests {
	var entries, plain []string
	for _, user := range users {
		password := s.draw()
		if f.hashed {
			plain = append(plain, "machine example.org login "+user+" password "+password+"\n")
			password = hashOf(s.t, password)
		}
		entries = append(entries, strings.NewReplacer("$user", user, "$password", password).Replace(f.entry))
	}
	return oneSecret(object{f.key: f.head + strings.Join(entries, f.separator) + f.tail, "clients": strings.Join(plain, "")})
}

// read returns the users of the live file in order, and each one's password.
func (f userFile) read(s *story) (users []string, passwords map[string]string) {
	groups := strings.NewReplacer(`\$user`, `(?P<user>[a-z]+)`, `\$password`, `(?P<password>[\w$./]+)`)
	entry := regexp.MustCompile(groups.Replace(regexp.QuoteMeta(f.entry)))
	passwords = map[string]string{}
	for _, match := range entry.FindAllStringSubmatch(s.data("secret", f.key), -1) {
		user := match[entry.SubexpIndex("user")]
		users = append(users, user)
		passwords[user] = match[entry.SubexpIndex("password")]
	}
	return users, passwords
}

// changeUsers returns the users after one edit, and the kind of that edit. At least two remain,
// because no rule can tell a file's only user from a setting.
func changeUsers(s *story, before []string) (after []string, kind string) {
	absent := slices.DeleteFunc(slices.Clone(allUsers), func(user string) bool { return slices.Contains(before, user) })
	kinds := []string{"reorder"}
	if len(absent) > 0 {
		kinds = append(kinds, "come", "replace", "come and reorder")
	}
	if len(before) > 2 {
		kinds = append(kinds, "go", "go and reorder")
	}
	kind = pick(s.random, kinds...)

	after = slices.Clone(before)
	at := s.random.IntN(len(after))
	switch kind {
	case "come", "come and reorder":
		after = slices.Insert(after, s.random.IntN(len(after)+1), pick(s.random, absent...))
	case "go", "go and reorder":
		after = slices.Delete(after, at, at+1)
	case "replace":
		after[at] = pick(s.random, absent...)
	}
	if strings.HasSuffix(kind, "reorder") {
		s.random.Shuffle(len(after), func(i, j int) { after[i], after[j] = after[j], after[i] })
	}
	return after, kind
}

// play edits the users several times, and returns the kinds of the edits that waited.
func (f userFile) play(t *testing.T, edits int) (waited []string) {
	t.Helper()
	s := newStory(t)
	wanted := allUsers[:3]
	owners := map[string]string{} // Of every password that was ever live.
	var before map[string]string
	s.always(func() {
		_, now := f.read(s)
		for user, password := range now {
			if owner, known := owners[password]; known && owner != user {
				s.fatalf("%s has the password of %s", user, owner)
			}
			owners[password] = user
		}
		for user, password := range before {
			_, stays := now[user]
			mustKeep := stays || slices.Contains(wanted, user)
			if mustKeep && now[user] != password {
				s.fatalf("%s has lost their password:\n%s", user, s.data("secret", f.key))
			}
		}
		before = now
	})
	s.start(func() manifests { return f.render(s, wanted) })

	for range edits {
		whole := s.data("secret", f.key)
		live, _ := f.read(s)
		var kind string
		wanted, kind = changeUsers(s, live)
		t.Logf("%s: %v becomes %v", kind, live, wanted)
		s.edit(s.template)
		s.settle()

		if s.waiting() {
			waited = append(waited, kind)
			s.wantData("secret", f.key, whole)
			continue
		}
		if got, _ := f.read(s); !slices.Equal(got, wanted) {
			s.fatalf("the file has %v, and nothing waits", got)
		}
	}
	return waited
}

func TestUsersKeepTheirOwnPasswords(t *testing.T) {
	const seeds, edits = 6, 4
	for _, name := range slices.Sorted(maps.Keys(userFiles)) {
		t.Run(name, func(t *testing.T) {
			waits := map[string]int{}
			for seed := range seeds {
				t.Run(fmt.Sprint(seed), func(t *testing.T) {
					for _, kind := range userFiles[name].play(t, edits) {
						waits[kind]++
					}
				})
			}
			t.Logf("of %d edits, these wait: %v", seeds*edits, waits)
		})
	}
}
