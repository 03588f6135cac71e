from crystals.models.awards import Award, AwardKind
from crystals.models.evaluations import EvaluationTally
from crystals.models.work import Comment, Draft, Status, Submission

__all__ = ["Award", "AwardKind", "Comment", "Draft", "EvaluationTally", "Status", "Submission"]
