//! One input put to a program, and the judgement of what the program did.

use bytesize::ByteSize;
use wayout_engine::{
    judging::{AnswerKey, Checker, Judgement, Verdict, answers, output},
    problem::{Error, GivenAnswer},
};

use super::input::{TestInput, has_same_words};
use crate::system::program::{Allowance, Run};

pub struct Attempt {
    pub input: TestInput,
    pub run: Run,
    pub judgement: Judgement,
    /// The index of the case that takes longest alone, if the program times out only on all of them together.
    pub slowest_case: Option<usize>,
    /// Whether the program failed, but only on a file that no judge would send.
    pub is_excused: bool,
    /// Whether this run repeats one that timed out.
    pub is_a_repeat: bool,
    /// Whether the output is right only because trailing white space is ignored.
    pub has_loose_spacing: bool,
}

impl Attempt {
    /// An attempt that the user has interrupted, and that finds nothing.
    pub fn interrupted(input: TestInput, run: Run) -> Self {
        let judgement = Verdict::NotRun.because("interrupted");
        Self {
            input,
            run,
            judgement,
            slowest_case: None,
            is_excused: false,
            is_a_repeat: false,
            has_loose_spacing: false,
        }
    }

    /// Judges a run that had this `allowance`. If the run ended well, its output decides. Where the judge
    /// `compares_words`, only the expected words are right.
    pub fn judged(
        input: TestInput,
        run: Run,
        allowance: Allowance,
        checker: Checker<'_>,
        key: &AnswerKey<'_>,
        compares_words: bool,
    ) -> Result<Self, Error> {
        let mut attempt = Self::interrupted(input, run);
        attempt.judgement = match attempt.run.failure {
            Some(verdict) => verdict.because(attempt.cause_of(verdict, allowance)),
            None => attempt.judge_output(checker, key, compares_words)?,
        };
        Ok(attempt)
    }

    pub fn has(&self, verdict: Verdict) -> bool {
        self.judgement.verdict == verdict
    }

    pub fn has_failed(&self) -> bool {
        self.judgement.verdict.is_failure() && !self.is_excused
    }

    /// Whether `other` fails in the same way: with the same verdict, and a crash with the same status.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.has(other.judgement.verdict)
            && (!self.has(Verdict::RunTimeError) || self.run.status == other.run.status)
    }

    /// Why the run itself has the failure `verdict`.
    fn cause_of(&self, verdict: Verdict, allowance: Allowance) -> String {
        let seconds = allowance.time.as_secs_f64();
        match verdict {
            Verdict::TimeLimitExceeded if self.run.usage.processor > allowance.time => {
                format!("it took more than {seconds} s of processor time")
            }
            Verdict::TimeLimitExceeded => {
                format!("it slept or was blocked for more than {seconds} s")
            }
            Verdict::MemoryLimitExceeded => {
                format!("it held more than {}", ByteSize(allowance.memory_bytes))
            }
            Verdict::SanitizerError => "it reported a fault".into(),
            Verdict::EndlessOutput => "it wrote megabytes".into(),
            _ => self.run.status.to_string(),
        }
    }

    fn judge_output(
        &mut self,
        checker: Checker<'_>,
        key: &AnswerKey<'_>,
        compares_words: bool,
    ) -> Result<Judgement, Error> {
        let problem = checker.problem;
        let Some(printed) = &self.run.output else {
            return Ok(Verdict::UnreadableOutput.because("it wrote no output file"));
        };
        if compares_words && has_same_words(printed, &self.input.expected(problem)) {
            return Ok(Judgement::ACCEPTED);
        }
        let answers = match answers::read(key, printed) {
            Ok(answers) => answers,
            Err(unreadable) => {
                let Judgement { verdict, reason, .. } = unreadable.into_judgement()?;
                return Ok(verdict.because(format!("unreadable output: {reason}")));
            }
        };
        let judgement = checker.judge_answers(key, &answers)?;
        if judgement.verdict.is_failure() {
            return Ok(judgement);
        } else if !judgement.verdict.is_accepted() {
            let cause = format!("the program's answer beats ours: {}", judgement.reason);
            return Err(Error::FailedProperty { cause, input: problem.file(&key.mazes) });
        } else if compares_words {
            return Ok(Verdict::WrongAnswer.because("its words are not the expected ones"));
        }
        let outcomes: Vec<_> = answers.iter().map(GivenAnswer::to_outcome).collect();
        self.has_loose_spacing = String::from_utf8_lossy(printed).replace("\r\n", "\n")
            != output::text(problem, &outcomes);
        Ok(judgement)
    }
}
