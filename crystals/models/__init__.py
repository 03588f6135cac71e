from crystals.models.awards import Award, AwardKind
from crystals.models.evaluations import EvaluationTally
from crystals.models.work import Comment, Draft, Round, Status, Submission

__all__ = ["Award", "AwardKind", "Comment", "Draft", "EvaluationTally", "Round", "Status", "Submission"]
