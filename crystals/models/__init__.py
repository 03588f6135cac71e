from crystals.models.awards import Award, AwardKind
from crystals.models.evaluations import EvaluationTally, Survey, SurveyTaken, SurveyTally
from crystals.models.syllabus import Syllabus
from crystals.models.work import Comment, Draft, Reply, Round, Status, Submission

__all__ = [
    "Award", "AwardKind", "Comment", "Draft", "EvaluationTally", "Reply", "Round", "Status", "Submission",
    "Survey", "SurveyTaken", "SurveyTally", "Syllabus",
]  # fmt: skip
