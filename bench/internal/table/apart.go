package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/briskjson/briskjson/bench/internal/library"
	"github.com/briskjson/briskjson/bench/internal/measure"
	"github.com/briskjson/briskjson/bench/internal/workload"
)

// requestVariable holds the request for a process that measures one row.
const requestVariable = "BRISKJSON_BENCH_ROW"

// A request names a row. Its document comes on the standard input, and the process answers
// with a [reply]. It then reads numbers of contenders, and answers each with the cost of one turn.
type request struct {
	Table, Workload string
	Copies          int
	Length          int // of the document
	Libraries       []string
	Turn            time.Duration
}

// A verdict is a checked [Cell] in a form that passes between processes.
type verdict struct {
	Fault           string
	Absent, Inexact bool
}

type reply struct {
	Size, Documents int
	Verdicts        []verdict
}

// MeasureApart prepares and measures a row in a new process of the running
// program, which must begin by calling [Serve] with this table among others.
//
// Libraries keep what they learn of each type for good. In one process that
// grows to megabytes, which every collection scans at the cost of later rows.
func (t Table) MeasureApart(w workload.Workload, schedule measure.Schedule) (Row, error) {
	self, err := os.Executable()
	if err != nil {
		return Row{}, err
	}
	document, err := w.Load()
	if err != nil {
		return Row{}, err
	}
	if t.OtherBuild != nil {
		return t.measureAcross(self, w, document, schedule)
	}
	rows, err := t.measureIn([]string{self}, w, document, schedule)
	if err != nil {
		return Row{}, err
	}
	return rows[0], nil
}

// measureIn measures a row in one new process of each program. All their cells take turns in the same rounds.
func (t Table) measureIn(programs []string, w workload.Workload, document []byte, schedule measure.Schedule) (rows []Row, err error) {
	asked := request{Table: t.Name, Workload: w.Name, Copies: w.Copies, Length: len(document), Turn: schedule.Turn}
	for _, lib := range t.Libraries {
		asked.Libraries = append(asked.Libraries, lib.Name)
	}
	var processes []*process
	defer func() {
		for _, p := range processes {
			err = errors.Join(err, p.stop())
		}
	}()
	var contenders []measure.Contender
	for _, program := range programs {
		p, err := start(program, asked)
		if err != nil {
			return nil, err
		}
		processes = append(processes, p)
		if err := p.check(t.Libraries, w, document); err != nil {
			return nil, err
		}
		contenders = append(contenders, p.contenders...)
	}
	turns, err := schedule.Alternate(contenders)
	if err != nil {
		return nil, err
	}
	for _, p := range processes {
		rows = append(rows, p.measured(turns))
		turns = turns[len(p.contenders):]
	}
	return rows, nil
}

// A process is one that serves a row.
type process struct {
	checked
	contenders []measure.Contender // one for each cell without a fault

	cmd     *exec.Cmd
	input   io.WriteCloser
	answers *json.Decoder
}

func start(program string, asked request) (*process, error) {
	text, err := json.Marshal(asked)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(program)
	cmd.Env = append(os.Environ(), "GOMAXPROCS=1", requestVariable+"="+string(text))
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &process{cmd: cmd, input: input, answers: json.NewDecoder(output)}, cmd.Start()
}

// check sends the document, and waits until the process is ready to take turns.
func (p *process) check(libraries []library.Library, w workload.Workload, document []byte) error {
	var answer reply
	if err := p.ask(document, &answer); err != nil {
		return err
	}
	p.checked = checked{Row{Name: w.Name, Group: w.Group, Bytes: answer.Size / answer.Documents}, answer.Size, answer.Documents}
	for i, v := range answer.Verdicts {
		cell := Cell{Library: libraries[i], Absent: v.Absent, Inexact: v.Inexact}
		if v.Fault != "" {
			cell.Fault = errors.New(v.Fault)
		} else {
			question := fmt.Appendln(nil, len(p.contenders))
			p.contenders = append(p.contenders, func() (cost measure.Cost, err error) {
				err = p.ask(question, &cost)
				return cost, err
			})
		}
		p.row.Cells = append(p.row.Cells, cell)
	}
	return nil
}

func (p *process) ask(question []byte, answer any) error {
	_, err := p.input.Write(question)
	if err == nil {
		err = p.answers.Decode(answer)
	}
	if err != nil {
		return fmt.Errorf("the measuring process gave no answer: %w", err)
	}
	return nil
}

// stop ends the input, at which the process exits.
func (p *process) stop() error { return errors.Join(p.input.Close(), p.cmd.Wait()) }

// Serve measures one row and exits, if [Table.MeasureApart] or [Table.Compare] started this
// process. Otherwise it does nothing.
func Serve(tables []Table) {
	text := os.Getenv(requestVariable)
	if text == "" {
		return
	}
	if err := serve(text, tables); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
	os.Exit(0)
}

func serve(text string, tables []Table) error {
	var asked request
	if err := json.Unmarshal([]byte(text), &asked); err != nil {
		return err
	}
	trial, err := asked.prepare(tables)
	if err != nil {
		return err
	}
	meter := trial.newMeter(asked.Turn)
	defer meter.Close()
	contenders, err := trial.enter(meter)
	if err != nil {
		return err
	}
	answer := reply{Size: trial.size, Documents: trial.documents}
	for _, cell := range trial.Cells() {
		v := verdict{Absent: cell.Absent, Inexact: cell.Inexact}
		if cell.Fault != nil {
			v.Fault = cell.Fault.Error()
		}
		answer.Verdicts = append(answer.Verdicts, v)
	}
	if err := json.NewEncoder(os.Stdout).Encode(answer); err != nil {
		return err
	}
	return serveTurns(contenders)
}

// serveTurns takes the turns that the standard input asks for, until it ends.
func serveTurns(contenders []measure.Contender) error {
	questions, answers := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for questions.More() {
		var n int
		if err := questions.Decode(&n); err != nil {
			return err
		}
		cost, err := contenders[n]()
		if err != nil {
			return err
		}
		if err := answers.Encode(cost); err != nil {
			return err
		}
	}
	return nil
}

func (r request) prepare(tables []Table) (*Trial, error) {
	for _, t := range tables {
		for _, w := range t.Workloads {
			if t.Name != r.Table || w.Name != r.Workload {
				continue
			}
			if r.Copies > 0 {
				w = w.Repeated(r.Copies)
			}
			w.Load = func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, int64(r.Length))) }
			t.Libraries = only(t.Libraries, func(l library.Library) bool { return slices.Contains(r.Libraries, l.Name) })
			return t.Prepare(w)
		}
	}
	return nil, fmt.Errorf("no row %s in table %s", r.Workload, r.Table)
}
